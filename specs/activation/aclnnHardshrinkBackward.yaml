format: 1
op: aclnnHardshrinkBackward
extends: activation_gradient
page: ops-nn/activation/hard_shrink_grad/docs/aclnnHardshrinkBackward.md
header: aclnn_hardshrink_backward.h
products: [950, a3, a2, 910]
params:
  gradOutput: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, rank: [0, 8], strided: true}
  self:
    {in: tensor, like: gradOutput, dtype: gradOutput.dtype, values: {points: [0, lambd.value, -lambd.value]}}
  lambd: {in: scalar, dtypes: [FLOAT]}
  gradInput:
    {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: "broadcast(gradOutput.shape, self.shape)"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, lambd-dtype, gradInput-dtype, self-format, gradInput-format, inputs-broadcast,
    gradInput-shape]
draw:
  lambd: pick([0.5, 0.5, 0.1, 0.3, 1, 2, 0, -1])
independent: elementwise
# The page takes a negative limit as 0, and PyTorch does not.
aten: {call: "hardshrink_backward(gradOutput, self, lambd)", when: lambd.value >= 0}
oracle: activation_backward.shrink(gradOutput, self, lambd.value)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0, 0, 1, 1]}
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    lambd: {value: 2, dtype: FLOAT}
    gradInput: {shape: [2, 2], dtype: FLOAT}
  result: {gradInput: [0, 0, 1, 1]}
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
