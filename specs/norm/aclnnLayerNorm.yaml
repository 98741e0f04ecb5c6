format: 1
op: aclnnLayerNorm
extends: aclnn
page: ops-nn/norm/layer_norm_v4/docs/aclnnLayerNorm&aclnnLayerNormWithImplMode.md
header: aclnn_layer_norm.h
products: [950, a3, a2, 310b, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310b 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {averaged: prod(normalizedShape)}
  normalizedShape: {in: int_array, length: [1, 8]}
  weightOptional: {in: tensor, optional: true, like: input, shape: normalizedShape}
  biasOptional: {in: tensor, optional: true, like: input, shape: normalizedShape}
  eps: {in: double}
  out: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  meanOutOptional: &statistic
    {out: tensor, optional: true, like: input, dtype: input.dtype, shape: statistic_shape}
  rstdOutOptional: *statistic
let:
  kept: input.rank - len(normalizedShape)
  statistic_shape: "input.shape[:kept] + [1] * len(normalizedShape)"
  affine_dtypes: "[tensor.dtype for tensor in [weightOptional, biasOptional] if tensor is not null]"
rules:
  input-rank-max:
    holds: input.rank <= 8
    says: input has at most 8 axes
    witness:
      {input: shape(9), normalizedShape: "input.shape[-1:]", meanOutOptional: "null", rstdOutOptional: "null"}
  input-ends-in-normalizedShape:
    holds: "kept >= 0 and input.shape[kept:] == normalizedShape"
    says: the last axes of input are normalizedShape
  affine-dtype:
    holds: same(affine_dtypes) and all(dtype in [input.dtype, FLOAT] for dtype in affine_dtypes)
    says: weight and bias share one dtype, that of input or FLOAT
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-rank-max", normalizedShape-length, weightOptional-shape, biasOptional-shape,
     input-ends-in-normalizedShape, out-shape]
compared: [affine-dtype, meanOutOptional-same-dtype, rstdOutOptional-same-dtype]
dims:
  rows: prod(input.shape[:kept])
  reduced: prod(normalizedShape)
draw:
  normalizedShape: "input.shape[-pick([1, between(1, input.rank)]):]"
  affine_dtype: pick([input.dtype, input.dtype, FLOAT])
  weightOptional.dtype: affine_dtype
  biasOptional.dtype: affine_dtype
  eps: pick([1e-5, 1e-5, 1e-6, 1e-12, 1e-3, 0.1, 2])
independent: range(-input.rank, -len(normalizedShape))
aten: native_layer_norm(input, normalizedShape, weightOptional, biasOptional, eps)
oracle: norm.layer(input, len(normalizedShape), weightOptional, biasOptional, eps)
earlier:
  "8.5":
    products: [950, a3, a2]
    errata: {rstdOutOptional: "It is described as the inverse deviation, but referred to the variance."}
