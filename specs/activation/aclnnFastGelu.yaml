format: 1
op: aclnnFastGelu
extends: aclnn
page: ops-nn/activation/fast_gelu/docs/aclnnFastGelu.md
header: aclnn_fast_gelu.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: "[point / 1.702 for point in gate_points()]"}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-same-format, out-shape, self-rank-max]
independent: elementwise
kernel: gated_kernel.fast_gelu(self, 1.702)
faults:
  {gelu-by-tanh: dispatch, scale-rounded: precision, sigmoid-overflows: special-values,
   exponent-clamped: precision}
oracle: gated.fast_gelu(self, 1.702)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
