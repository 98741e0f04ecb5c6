format: 1
op: aclnnFastGeluBackward
extends: aclnn
page: ops-nn/activation/fast_gelu_grad/docs/aclnnFastGeluBackward.md
header: aclnn_fast_gelu_backward.h
products: [950, a3, a2]
params:
  gradOutput: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    format: gradOutput.format
    shape: gradOutput.shape
    values: {points: "[point / 1.702 for point in [-1.2785, *gate_points()]]"}
  gradInput:
    {out: tensor, like: self, dtype: gradOutput.dtype, format: gradOutput.format, shape: gradOutput.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-same-format", "*-shape", "*-rank-max"]
independent: elementwise
kernel: gated_kernel.fast_gelu_gradient(gradOutput, self, 1.702)
faults: {scale-rounded: precision, slope-without-second-term: precision, sigmoid-overflows: special-values}
oracle: activation_backward.scaled_silu(gradOutput, self, 1.702)
example:
  args:
    gradOutput: &zeros {shape: [3, 3], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
    self: *zeros
    gradInput: {shape: [3, 3], dtype: FLOAT}
  result: {gradInput: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
