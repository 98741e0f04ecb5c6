format: 1
op: aclnnLogSigmoidBackward
extends: aclnn
page: ops-nn/activation/logsigmoid_grad/docs/aclnnLogSigmoidBackward.md
header: aclnn_logsigmoid_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [1, 8], strided: true}
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    values: {points: sigmoid_points()}
  buffer: {in: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
  gradInput: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-shape", "*-same-dtype"]
compared: ["*-rank-min"]
independent: elementwise
# PyTorch's kernel reads the buffer, which the page does not use.
kernel: activation_kernel.log_sigmoid_gradient(gradOutput, self, buffer)
faults: {buffer-used: stale-state}
oracle: activation_backward.log_sigmoid(gradOutput, self)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    self: &ramp {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    buffer: *ramp
    gradInput: {shape: [2, 2], dtype: FLOAT}
  result: {gradInput: [0.2689414, 0.1192029, 0.04742587, 0.01798621]}
earlier:
  "9.1": {open: [buffer-dtype, buffer-shape, buffer-same-dtype]}
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
