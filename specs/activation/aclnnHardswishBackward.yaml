format: 1
op: aclnnHardswishBackward
extends: aclnn
page: ops-nn/activation/hard_swish_grad/docs/aclnnHardswishBackward.md
header: aclnn_hardswish_backward.h
products: [950, a3, a2, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    values: {points: [3, -3, 0, -1.5]}
  out: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: self.shape}
errors:
  161001: [gradOutput-null, self-null]
  161002: [gradOutput-dtype, self-dtype, "*-same-dtype", "*-shape"]
independent: elementwise
kernel: activation_kernel.hardswish_gradient(gradOutput, self, true)
faults: {ends-of-the-other-version: special-values}
oracle: activation_backward.hardswish(gradOutput, self, ends_on_ramp=true)
example:
  args:
    gradOutput: &ramp {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    self: *ramp
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.8333333, 2.333333, 4.5, 4, 5, 6, 7]}
errata:
  gradOutput.formats: The header adds NCHW and NHWC.
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
