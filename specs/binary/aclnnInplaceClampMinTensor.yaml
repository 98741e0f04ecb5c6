format: 1
op: aclnnInplaceClampMinTensor
in_place_of: aclnnClampMinTensor
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, broadcastable, promotable, selfRef-castable, "*-rank-max"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    clipValueMin: {shape: [4, 2], dtype: DOUBLE, data: [2, 1, 1, 2, 2, 6, 6, 9]}
  result: {selfRef: [2, 1, 2, 3, 4, 6, 6, 9]}
errata:
  clipValueMin: A note names the promotion table for scalars, but clipValueMin is a tensor.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {clipValueMin: {lacks: {950 a3: [BOOL]}, unclear: {a2: [BOOL]}}}
