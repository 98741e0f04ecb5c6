format: 1
op: aclnnScaledMaskedSoftmaxBackward
extends: masked_scores
rename: {x: gradOutput}
page: ops-nn/vfusion/scaled_masked_softmax_grad_v2/docs/aclnnScaledMaskedSoftmaxBackward.md
header: aclnn_scaled_masked_softmax_backward.h
products: [a3, a2]
deterministic: false
deterministic_on_request: true
params:
  gradOutput: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 4, strided: true}
  y: {in: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
  mask: {in: tensor, dtypes: [BOOL], rank: 4, strided: true}
  scale: {in: double}
  fixTriuMask: {in: bool}
  out: {out: tensor, like: gradOutput, strided: false, dtype: gradOutput.dtype, shape: gradOutput.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", row-in-range, mask-stretches,
    mask-is-given]
independent: [-4, -3, -2]
kernel: masked_softmax_kernel.scaled_gradient(gradOutput, y, mask, scale)
faults: {masked-before-the-sum: dispatch}
oracle: masked_softmax.scaled_gradient(gradOutput, y, mask, scale)
example:
  args:
    gradOutput: &gradOutput
      shape: [2, 2, 2, 2]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    y: *gradOutput
    mask: {shape: [2, 2, 2, 2], dtype: BOOL, data: [1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0]}
    scale: 1
    fixTriuMask: false
    out: {shape: [2, 2, 2, 2], dtype: FLOAT}
  result:
    out: [0, 0, -66, -84, 0, 0, -742, -840, 0, 0, -2794, -3036, 0, 0, -6990, -7440]
earlier:
  "8.5": {deterministic_on_request: false}
