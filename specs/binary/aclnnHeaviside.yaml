format: 1
op: aclnnHeaviside
extends: unpromoted_tensors
page: ops-nn/activation/heaviside/docs/aclnnHeaviside.md
header: aclnn_heaviside.h
products: [a3, a2]
rename: {self: input, other: values}
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {often: [0], points: [0, 1.0e-4, -1.0e-4, 1.0e-30, -1.0e-30]}
  values: {in: tensor, like: input, dtype: input.dtype}
  out: {out: tensor, like: input, dtype: input.dtype, shape: broadcast(*shapes)}
rules:
  few-broadcast-runs: null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, out-shape]
draw:
  out.dtype: null
independent: elementwise
aten: heaviside(input, values)
oracle: logic.heaviside(input, values)
example:
  args:
    input: {shape: [2, 4], dtype: FLOAT, data: [-1, -1, 0, 0, 0, 0, 5, 7]}
    values: {shape: [2, 4], dtype: FLOAT, data: [-1, -1, 0, 1, 2, 3, 4, 5]}
    out: {shape: [2, 4], dtype: FLOAT}
  result: {out: [0, 0, 0, 1, 2, 3, 1, 1]}
