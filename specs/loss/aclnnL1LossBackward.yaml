format: 1
op: aclnnL1LossBackward
extends: loss_gradient
page: ops-nn/loss/l1_loss_grad/docs/aclnnL1LossBackward.md
header: aclnn_l1_loss_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true, values: {often: [1]}}
  target: {in: tensor, like: self, values: {often: [1]}}
  reduction: {in: int64, choices: [0, 1, 2]}
  gradInput: {out: tensor, like: self, shape: whole}
rules:
  promotable:
    holds: computed is not null
    says: the inputs promote to one dtype
    witness: {target.dtype: UINT16}
  promotes-to-supported:
    holds: computed in [FLOAT, FLOAT16, BF16]
    says: the inputs promote to a supported dtype
  result-castable:
    holds: castable(computed, gradInput)
    when: computed is not null
    says: the promoted dtype converts to that of gradInput
errors:
  161001: ["*-null"]
  161002:
    [promotable, promotes-to-supported, shapes-broadcast, gradOutput-rank-max, self-rank-max, target-rank-max,
     gradInput-shape, reduction-choice, result-castable]
independent: axes_of(gradInput) if reduction != 1 else []
kernel: pointwise_loss_kernel.absolute_gradient(gradOutput, self, target, reduction)
faults:
  first-gradient-for-all: specialised-path
  mean-counts-padding: tail
  sum-divided: dispatch
  tie-is-positive: special-values
oracle: pointwise_loss_backward.absolute(gradOutput, self, target, reduction, computed)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 1
    gradInput: {shape: [2, 2], dtype: FLOAT}
  result: {gradInput: [0, 0, 0.5, 0.75]}
errata:
  formula: There is none. The slope is the sign of self - target, which is 0 where they are equal.
earlier:
  "8.5": {products: [950, a3, a2]}
