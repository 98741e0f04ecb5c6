format: 1
op: aclnnLayerNormWithImplMode
extends: layer_norm
page: ops-nn/norm/layer_norm_v4/docs/aclnnLayerNorm&aclnnLayerNormWithImplMode.md
header: aclnn_layer_norm.h
products: [950, a3, a2, 310b, 910]
params:
  input:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310b 910: [BF16]}, rank: [1, 8], strided: true,
     values: {min: -4 if implMode else null, max: 4 if implMode else null}}  # squares that FLOAT16 holds
  normalizedShape: {in: int_array, length: [1, 8]}
  weightOptional: &affine {in: tensor, optional: true, like: input, shape: normalizedShape}
  biasOptional: *affine
  eps: {in: double}
  out: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  meanOutOptional: &statistic
    {out: tensor, optional: true, like: input, dtype: input.dtype, shape: statistic_shape}
  rstdOutOptional: *statistic
  implMode: {in: int32, choices: [0, 1, 2]}
rules:
  half-mode-in-halves:
    holds: all(dtype == FLOAT16 for dtype in [input.dtype, *affine_dtypes])
    when: implMode == 2
    says: the mode that computes in FLOAT16 has only FLOAT16 inputs
    witness: {input.dtype: FLOAT, implMode: 2}
errors:
  161001: ["*-null"]
  161002:
    [input-dtype, weightOptional-dtype, biasOptional-dtype, out-dtype, meanOutOptional-dtype,
     rstdOutOptional-dtype, "*-rank-max", normalizedShape-length, weightOptional-shape, biasOptional-shape,
     input-ends-in-normalizedShape, out-shape, implMode-choice, half-mode-in-halves]
draw:
  # The bound of a long sum in FLOAT16 outgrows the sum, and a short row may have next to no variance.
  may_be_coarse: 4 <= columns <= 32
  in_halves: all(dtype == FLOAT16 for dtype in [input.dtype, *affine_dtypes])
  implMode: pick([0, 1, 1] + [2, 2, 2] * in_halves) if may_be_coarse else 0
independent: range(-input.rank, -len(normalizedShape))
aten: native_layer_norm(input, normalizedShape, weightOptional, biasOptional, eps)
oracle: norm.layer_by_mode(input, len(normalizedShape), weightOptional, biasOptional, eps, implMode)
example:
  args:
    input:
      shape: [1, 2, 32]
      dtype: FLOAT
      data: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    normalizedShape: [32]
    weightOptional:
      shape: [32]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    biasOptional:
      shape: [32]
      dtype: FLOAT
      data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    eps: 1.0e-05
    out: {shape: [1, 2, 32], dtype: FLOAT}
    meanOutOptional: {shape: [1, 2, 1], dtype: FLOAT}
    rstdOutOptional: {shape: [1, 2, 1], dtype: FLOAT}
    implMode: 0
  result:
    out: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    meanOutOptional: [2, 2]
    rstdOutOptional: [316.2278, 316.2278]
errata:
  implMode: >-
    No accuracy is given for modes 1 and 2, except that 2 is the least accurate. Both may round every step to
    FLOAT16.
earlier:
  "8.5": {products: [950, a3, a2]}
