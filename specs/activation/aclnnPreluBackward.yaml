format: 1
op: aclnnPreluBackward
extends: slope_by_channel
page: ops-nn/activation/p_relu_grad_update/docs/aclnnPreluBackward.md
header: aclnn_prelu_backward.h
products: [950, a3, a2, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, values: {summed: terms}}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {summed: terms}
  weight: {in: tensor, like: self, dtype: self.dtype}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
  gradWeight: {out: tensor, like: self, dtype: self.dtype, shape: weight.shape}
let:
  terms: self.numel // max(weight.numel, 1)
rules:
  inputs-broadcast:
    holds: broadcasts(gradOutput.shape, self.shape)
    says: the shapes of gradOutput and self broadcast
  self-is-whole:
    holds: self.shape == broadcast(gradOutput.shape, self.shape)
    when: broadcasts(gradOutput.shape, self.shape)
    says: self is not broadcast
  weight-shape:
    holds: weight.shape == [channels] or weight.shape == by_channel
    when: weight.numel == channels and channels != 1
    says: a weight for each channel has one axis, or is 1 along all axes of self but the channels
    witness: {self: [2, 3, 4], weight: [3, 1]}
  one-gradient-for-one-weight:
    holds: gradWeight.shape == weight.shape
    when: weight.numel == 1
    says: the gradient of a single weight has its shape
  gradWeight-shape:
    holds: gradWeight.shape == weight.shape
    when: weight.numel != 1
    says: the gradient of several weights has their shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-rank-max", weight-count, one-gradient-for-one-weight,
    inputs-broadcast]
draw:
  gradOutput: broadcastable(self.shape) if chance(0.25) else self.shape
  weight: pick([[channels], [channels], by_channel, [1]])
independent: >-
  [1 - self.rank] if self.rank > 1 and weight.shape == by_channel else []
kernel: activation_kernel.prelu_gradients(gradOutput, self, weight)
faults: {zero-on-the-linear-side: special-values, sum-of-first-row: buffer-budget, sum-misses-tail: tail}
oracle: prelu.gradients(gradOutput, self, weight)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    weight: {shape: [2], dtype: FLOAT, data: [0.5, 0.5]}
    gradInput: {shape: [4, 2], dtype: FLOAT}
    gradWeight: {shape: [2], dtype: FLOAT}
  result: {gradInput: [0.5, 1, 1, 1, 1, 1, 1, 1], gradWeight: [0, 0]}
errata:
  formula: The formula of gradInput takes the weight by the first axis. The channels are the second.
earlier:
  "8.5":
    page: ops-nn/activation/prelu_grad_update/docs/aclnnPreluBackward.md
    products: [a3, a2]
    errors: {161002: [self-is-whole]}
