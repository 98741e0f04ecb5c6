format: 1
op: aclnnSiluBackward
extends: activation_gradient
page: ops-nn/activation/silu_grad/docs/aclnnSiluBackward.md
header: aclnn_silu_backward.h
products: [950, a3, a2, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    values: {points: [0, -1.2785, 11.09, 17.3, 2**24, 88.72, -88.72]}
  gradInput:
    out: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: broadcast(gradOutput.shape, self.shape)
rules:
  same-shapes:
    holds: gradOutput.shape == self.shape
    says: the inputs have one shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", inputs-broadcast, gradInput-shape]
compared: ["*-rank-min", same-shapes]
draw: {gradOutput: whole, self: whole}
independent: elementwise
aten: silu_backward(gradOutput, self)
oracle: activation_backward.silu(gradOutput, self)
example:
  args:
    gradOutput: {shape: [2, 3], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1]}
    self: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    gradInput: {shape: [2, 3], dtype: FLOAT}
  result: {gradInput: [0.9276705, 1.090784, 1.088104, 1.052665, 1.026547, 1.012326]}
errata:
  shapes: The page asks both for equal shapes and for shapes that broadcast.
earlier:
  "8.5": {products: [950, a3, a2]}
