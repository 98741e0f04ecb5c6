format: 1
op: aclnnInplaceClampMaxTensor
in_place_of: aclnnClampMaxTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, promotable, "*-rank-max", selfRef-castable]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    max: {shape: [4, 2], dtype: DOUBLE, data: [1, 1, 1, 2, 2, 2, 3, 3]}
  result: {selfRef: [0, 1, 1, 2, 2, 2, 3, 3]}
errata:
  max: A note names the promotion table for scalars, but max is a tensor.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {max: {lacks: {950 a3: [BOOL]}, unclear: {a2: [BOOL]}}}
    open: ["*-dtype"]
    rules:
      promoted-supported:
        holds: common in [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16]
        when: common is not null
        says: the promoted dtype is one that selfRef may have
        witness: {selfRef.dtype: BOOL, max.dtype: BOOL}
    errors: {161002: [promoted-supported]}
