format: 1
op: aclnnAvgPool3dBackward
extends: sliding_windows
page: ops-nn/pooling/avg_pool3_d_grad/docs/aclnnAvgPool3dBackward.md
header: aclnn_avgpool3d_backward.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
lead: self
params:
  gradOutput:
    in: tensor
    like: self
    dtype: self.dtype
    shape: with_spatial(self, counts)
    values: {divided: prod(kernel)}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [4, 5], strided: true}
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  ceilMode: {in: bool}
  countIncludePad: {in: bool}
  divisorOverride: {in: int64}
  output: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let: {pooled_axes: 3, gaps: [1, 1, 1]}
rules:
  gradOutput-shape:
    holds: gradOutput.shape == with_spatial(self, counts)
    when: self.format not in [NHWC, NDHWC]  # the page does not say where their spatial axes are
    says: gradOutput has the shape that aclnnAvgPool3d gives
  not-empty: {holds: self.numel > 0, says: self is not empty}
  kernel-within-input:
    holds: all(width <= n for width, n in zip(kernel, sizes))
    says: no window is longer than its axis, as aclnnAvgPool3d demands
    witness: {self: "[2, 3, 4, 3]", kernelSize: "[2, 2, 4]", padding: "[1]"}
errors:
  161001: [gradOutput-null, self-null, kernelSize-null, padding-null, output-null]
  161002:
    ["*-dtype", "*-rank", "*-length", kernel-positive, stride-positive, padding-not-negative,
     padding-within-half, "*-shape"]
dims: {depth: "sizes[0]"}
sample: sliding_pool.sample_average_3d(lead.rank)
independent: range(-self.rank, -3)
aten:
  - call: avg_pool3d_backward(gradOutput, self, kernel, steps, pads, ceilMode, countIncludePad, null)
    when: divisorOverride == 0
  - call: >-
      avg_pool3d_backward(gradOutput, self, kernel, steps, pads, ceilMode, countIncludePad, divisorOverride)
oracle: >-
  sliding_pool.average_backward(gradOutput, sizes, kernel, steps, pads, ceilMode, countIncludePad,
                                divisorOverride)
errata:
  formula: >-
    It gives the size of self from that of gradOutput, which holds only where the windows end with the
    padding. gradOutput has the shape that aclnnAvgPool3d gives, as the error table says.
