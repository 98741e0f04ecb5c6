format: 1
op: aclnnAdaLayerNormV2
extends: modulated
page: ops-nn/norm/ada_layer_norm_v2/docs/aclnnAdaLayerNormV2.md
header: aclnn_ada_layer_norm_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  scale: &row {in: tensor, like: x, rank: [1, 8], dtype: x.dtype}
  shift: *row
  weightOptional: &affine {in: tensor, optional: true, like: x, rank: 1, shape: "x.shape[-1:]"}
  biasOptional: *affine
  epsilon: {in: double}
  out: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  meanOutOptional: &statistic
    {out: tensor, optional: true, like: x, dtype: x.dtype, shape: "x.shape[:-1] + [1]"}
  rstdOutOptional: *statistic
let:
  affine_dtypes: "[one.dtype for one in [weightOptional, biasOptional] if one is not null]"
rules:
  affine-pairs-with-x:
    holds: all(dtype in [x.dtype, FLOAT] for dtype in affine_dtypes)
    says: weight and bias have the dtype of x, or FLOAT
  affine-agrees: {holds: same(affine_dtypes), says: weight and bias share a dtype}
  rows-have-two-axes:
    holds: scale.rank != 1 and shift.rank != 1
    says: scale and shift have at least 2 axes
    witness: {x: shape(2), scale: "x.shape[-1:]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", "*-fits", affine-pairs-with-x]
compared: [rows-have-two-axes]
draw:
  scale: "pick(row_shapes[int(x.rank == 2):])"
  shift: "pick(row_shapes[int(x.rank == 2):])"
  affine_dtype: pick([x.dtype, FLOAT])
  weightOptional.dtype: affine_dtype
  biasOptional.dtype: affine_dtype
independent:
  - {x: -2, out: -2, meanOutOptional: -2, rstdOutOptional: -2}
  - {"*": range(x.rank - 2), weightOptional: "[]", biasOptional: "[]"}
kernel: fused_norm_kernel.adaptive(x, scale, shift, weightOptional, biasOptional, epsilon, outputs=3)
oracle: fused_norm.adaptive(x, scale, shift, weightOptional, biasOptional, epsilon)
example:
  args:
    x:
      shape: [2, 4, 8]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    scale: &scale {shape: [2, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    shift: *scale
    weightOptional: {shape: [8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    biasOptional: {shape: [8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    epsilon: 1.0e-5
    out: {shape: [2, 4, 8], dtype: FLOAT}
    meanOutOptional: {shape: [2, 4, 1], dtype: FLOAT}
    rstdOutOptional: {shape: [2, 4, 1], dtype: FLOAT}
  result:
    out: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
      3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]
    meanOutOptional: [1, 1, 1, 1, 1, 1, 1, 1]
    rstdOutOptional: [316.22777, 316.22777, 316.22777, 316.22777, 316.22777, 316.22777, 316.22777, 316.22777]
errata:
  scale.rank: &one-axis The table says 2 to 8, and the notes give [H] to an x of two axes. One axis is open.
  shift.rank: *one-axis
earlier:
  "8.5": {products: [a3, a2]}
