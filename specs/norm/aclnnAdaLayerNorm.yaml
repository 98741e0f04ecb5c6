format: 1
op: aclnnAdaLayerNorm
extends: modulated
page: ops-nn/norm/ada_layer_norm/docs/aclnnAdaLayerNorm.md
header: aclnn_ada_layer_norm.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  scale: &row {in: tensor, like: x, rank: [1, 8], dtype: x.dtype}
  shift: *row
  weightOptional: &affine
    {in: tensor, optional: true, like: x, rank: 1, dtype: x.dtype, shape: "x.shape[-1:]"}
  biasOptional: *affine
  epsilon: {in: double}
  out: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", "*-fits"]
independent:
  - {x: -2, out: -2}
  - {x: "range(x.rank - 2)", scale: "range(x.rank - 2)", shift: "range(x.rank - 2)", out: "range(x.rank - 2)"}
kernel: fused_norm_kernel.adaptive(x, scale, shift, weightOptional, biasOptional, epsilon, outputs=1)
oracle: fused_norm.adaptive_result(x, scale, shift, weightOptional, biasOptional, epsilon)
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
  result:
    out: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
      3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3]
