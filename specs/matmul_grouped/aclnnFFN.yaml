format: 1
op: aclnnFFN
extends: ffn
page: ops-transformer/ffn/ffn/docs/aclnnFFN.md
header: aclnn_ffn.h
products: [a2]
deterministic: false
deterministic_on_request: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [2, 8], strided: true}
  weight1: {in: tensor, dtypes: [FLOAT16, BF16, INT8, INT4], rank: [2, 3], strided: true}
  weight2: {in: tensor, like: weight1}
  expertTokens: {in: int_array, optional: true}
  bias1: {in: tensor, optional: true, dtypes: [FLOAT16, FLOAT, INT32], rank: [1, 2]}
  bias2: {in: tensor, optional: true, dtypes: [FLOAT16, FLOAT, INT32], rank: [1, 2]}
  scale: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  offset: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  deqScale1: {in: tensor, optional: true, dtypes: [UINT64, INT64, FLOAT, BF16], rank: [1, 2]}
  deqScale2: {in: tensor, optional: true, dtypes: [UINT64, INT64, FLOAT, BF16], rank: [1, 2]}
  antiquantScale1: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  antiquantScale2: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  antiquantOffset1: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3]}
  antiquantOffset2: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3]}
  activation: {in: string, choices: [fastgelu, gelu, relu, silu, geglu, swiglu, reglu]}
  innerPrecise: {in: int64, choices: [0, 1]}
  y: {out: tensor, dtypes: [FLOAT16, BF16], shape: x.shape}
let:
  version: 1
  lists_ends: false
  grouped_weights: "[INT4]"
errors:
  161001: ["*-null"]
  161002:
    [x-dtype, weight1-dtype, weight2-dtype, bias1-dtype, bias2-dtype, y-dtype, activation-choice,
     x-format, weight1-format, weight2-format, bias1-format, bias2-format, y-format]
kernel: ffn_kernel.forward(arguments)
oracle: ffn.forward(arguments)
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT16, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    weight1: {shape: [2, 2], dtype: FLOAT16, data: [0.1, 0.2, 0.3, 0.4]}
    weight2: {shape: [2, 2], dtype: FLOAT16, data: [0.4, 0.3, 0.2, 0.1]}
    expertTokens: null
    bias1: null
    bias2: null
    scale: null
    offset: null
    deqScale1: null
    deqScale2: null
    antiquantScale1: null
    antiquantScale2: null
    antiquantOffset1: null
    antiquantOffset2: null
    activation: relu
    innerPrecise: 1
    y: {shape: [4, 2], dtype: FLOAT16}
  result: {y: [0.048, 0.031, 0.104, 0.067, 0.16, 0.103, 0.216, 0.139]}
