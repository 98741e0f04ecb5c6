format: 1
op: aclnnHardswishBackwardV2
extends: aclnn
page: ops-nn/activation/hard_swish_grad_v2/docs/aclnnHardswishBackwardV2.md
header: aclnn_hardswish_backward_v2.h
products: [950, a3, a2, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [1, 8]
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
compared: ["*-rank-min"]
independent: elementwise
# Older kernels count -3 and 3 to the ramp.
aten: {call: "hardswish_backward(gradOutput, self)", since: "2.8"}
oracle: activation_backward.hardswish(gradOutput, self, ends_on_ramp=false)
example:
  args:
    gradOutput: &ramp {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    self: *ramp
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.8333333, 2.333333, 3, 4, 5, 6, 7]}
errata:
  gradOutput.formats: The header adds NCHW and NHWC.
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
