format: 1
op: aclnnFastLayerNorm
extends: layer_norm
page: ops-nn/norm/layer_norm_v4/docs/aclnnFastLayerNorm.md
header: aclnn_layer_norm.h
products: [a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  normalizedShape: {in: int_array, length: [1, 8]}
  weightOptional: &affine {in: tensor, optional: true, like: input, shape: normalizedShape}
  biasOptional: *affine
  eps: {in: double}
  out: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  meanOutOptional: &statistic
    {out: tensor, optional: true, like: input, dtype: input.dtype, shape: statistic_shape}
  rstdOutOptional: *statistic
rules:
  row-within-limit:
    holds: columns <= 583705600
    says: at most 583,705,600 elements are normalised together
    witness: {input: [583705601], weightOptional: "null", biasOptional: "null"}
errors:
  161001: ["*-null"]
  161002:
    [input-dtype, weightOptional-dtype, biasOptional-dtype, out-dtype, meanOutOptional-dtype,
     rstdOutOptional-dtype, "*-rank-max", normalizedShape-length, weightOptional-shape, biasOptional-shape,
     input-ends-in-normalizedShape, out-shape]
  561103: [row-within-limit]
independent: range(-input.rank, -len(normalizedShape))
aten: native_layer_norm(input, normalizedShape, weightOptional, biasOptional, eps)
oracle: norm.layer(input, len(normalizedShape), weightOptional, biasOptional, eps)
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
  result:
    out: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    meanOutOptional: [2, 2]
    rstdOutOptional: [316.2278, 316.2278]
earlier:
  "8.5": {page: null}
