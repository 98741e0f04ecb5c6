# A layer norm of `input` over its last axes, whose sizes are `normalizedShape`.
format: 1
extends: aclnn
params:
  input: {values: {averaged: columns}}
let:
  kept: input.rank - len(normalizedShape)
  columns: prod(normalizedShape)
  statistic_shape: "input.shape[:kept] + [1] * len(normalizedShape)"
  affine_dtypes: "[tensor.dtype for tensor in [weightOptional, biasOptional] if tensor is not null]"
rules:
  input-rank-max:
    witness:
      {input: shape(9), normalizedShape: "input.shape[-1:]", meanOutOptional: "null", rstdOutOptional: "null"}
  input-ends-in-normalizedShape:
    holds: "kept >= 0 and input.shape[kept:] == normalizedShape"
    says: the last axes of input are normalizedShape
  affine-dtype:
    holds: same(affine_dtypes) and all(dtype in [input.dtype, FLOAT] for dtype in affine_dtypes)
    says: weight and bias share one dtype, that of input or FLOAT
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
compared: [affine-dtype, meanOutOptional-same-dtype, rstdOutOptional-same-dtype]
dims:
  rows: prod(input.shape[:kept])
  reduced: columns
draw:
  normalizedShape: "input.shape[-pick([1, between(1, input.rank)]):]"
  affine_dtype: pick([input.dtype, input.dtype, FLOAT])
  weightOptional.dtype: affine_dtype
  biasOptional.dtype: affine_dtype
  # A row of one element has no variance, so a tiny eps would magnify the rounding beyond the result.
  eps: pick([1e-5, 1e-5, 1e-6, 1e-12 if columns > 1 else 1e-5, 1e-3, 0.1, 2])
