format: 1
op: aclnnFFNV3
extends: ffn
page: ops-transformer/ffn/ffn/docs/aclnnFFNV3.md
header: aclnn_ffn_v3.h
products: [a2, 310p]
deterministic: false
deterministic_on_request: true
params:
  x:
    {in: tensor, dtypes: [FLOAT16, BF16, INT8], except: {310p: [BF16, INT8]}, unclear: {a2: [BF16]}, rank: [2, 8],
     strided: true}
  weight1: {in: tensor, dtypes: [FLOAT16, BF16, INT8, INT4], except: {310p: [BF16, INT8, INT4]}, rank: [2, 3], strided: true}
  weight2: {in: tensor, like: weight1}
  expertTokensOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, values: {duplicates: false}}
  bias1Optional: {in: tensor, optional: true, dtypes: [FLOAT16, FLOAT, INT32], rank: [1, 2], except: {310p: [FLOAT, INT32]}}
  bias2Optional: {in: tensor, optional: true, dtypes: [FLOAT16, FLOAT, INT32], rank: [1, 2], except: {310p: [FLOAT, INT32]}}
  scaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  offsetOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  deqScale1Optional: {in: tensor, optional: true, dtypes: [UINT64, INT64, FLOAT, BF16], rank: [1, 2]}
  deqScale2Optional: {in: tensor, optional: true, dtypes: [UINT64, INT64, FLOAT, BF16], rank: [1, 2]}
  antiquantScale1Optional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  antiquantScale2Optional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  antiquantOffset1Optional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  antiquantOffset2Optional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  activation: {in: string, choices: [fastgelu, gelu, relu, silu, geglu, swiglu, reglu]}
  innerPrecise: {in: int64, choices: [0, 1]}
  tokensIndexFlag: {in: bool}
  y: {out: tensor, dtypes: [FLOAT16, BF16], except: {310p: [BF16]}, unclear: {a2: [BF16]}, strided: true, shape: x.shape}
let:
  version: 3
  expertTokens: expertTokensOptional
  bias1: bias1Optional
  bias2: bias2Optional
  scale: scaleOptional
  offset: offsetOptional
  deqScale1: deqScale1Optional
  deqScale2: deqScale2Optional
  antiquantScale1: antiquantScale1Optional
  antiquantScale2: antiquantScale2Optional
  antiquantOffset1: antiquantOffset1Optional
  antiquantOffset2: antiquantOffset2Optional
  experts: expertTokens.numel
  suffix: "'Optional'"
rules:
  plain-on-310p:
    holds: x.rank == 2 and expertTokens == null and not is_gated and innerPrecise == 1
    products: [310p]
    says: x has two axes, there are no experts and no gate, and innerPrecise is 1
errors:
  161001: ["*-null"]
  161002:
    [x-dtype, weight1-dtype, weight2-dtype, bias1Optional-dtype, bias2Optional-dtype, y-dtype, activation-choice,
     x-format, weight1-format, weight2-format, bias1Optional-format, bias2Optional-format, y-format,
     expertTokensOptional-dtype, expertTokensOptional-format]
compared: [x-unclear, y-unclear]
kernel: ffn_kernel.forward(arguments)
oracle: ffn.forward(arguments)
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT16, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    weight1: {shape: [2, 2], dtype: FLOAT16, data: [0.1, 0.2, 0.3, 0.4]}
    weight2: {shape: [2, 2], dtype: FLOAT16, data: [0.4, 0.3, 0.2, 0.1]}
    expertTokensOptional: null
    bias1Optional: null
    bias2Optional: null
    scaleOptional: null
    offsetOptional: null
    deqScale1Optional: null
    deqScale2Optional: null
    antiquantScale1Optional: null
    antiquantScale2Optional: null
    antiquantOffset1Optional: null
    antiquantOffset2Optional: null
    activation: relu
    innerPrecise: 1
    tokensIndexFlag: false
    y: {shape: [4, 2], dtype: FLOAT16}
  result: {y: [0.048, 0.031, 0.104, 0.067, 0.16, 0.103, 0.216, 0.139]}
errata:
  antiquantScale1Optional: The page has K divide the number of groups. That of aclnnFFN has it the right way round.
  x: The page keeps BF16 for the Atlas 800I A2, which the suite does not tell from other A2 products, so it is open.
earlier:
  "8.5":
    products: [a2]
