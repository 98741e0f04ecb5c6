format: 1
op: aclnnSmoothL1LossBackward
extends: loss_gradient
rename: {gradOutput: gradOut}
page: ops-nn/loss/smooth_l1_loss_grad_v2/docs/aclnnSmoothL1LossBackward.md
header: aclnn_smooth_l1_loss_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOut: {in: tensor, like: self}
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {points: "[0, beta, -beta]"}}
  target: {in: tensor, like: self, values: {points: [0]}}
  reduction: {in: int64, choices: [0, 1, 2]}
  beta: {in: float}
  gradInput: {out: tensor, like: self, shape: whole}
rules:
  beta-not-negative: {holds: not beta < 0, says: beta is not negative}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", gradInput-shape, reduction-choice, shapes-broadcast]
draw:
  beta: pick([1, 1, 0.5, 1 / 9, 2, 0, real(0.01, 4)])
independent: axes_of(gradInput) if reduction != 1 else []
aten: {call: "smooth_l1_loss_backward(gradOut, self, target, reduction, beta)", when: whole == self.shape}
oracle: pointwise_loss_backward.smooth(gradOut, self, target, reduction, beta, computed)
example:
  args:
    gradOut: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    target: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    reduction: 0
    beta: 1
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [-1, 0, 1, 1, 1, 1, 1, 1]}
errata:
  formula: It is written for a beta of 1 and no mean. The result is the derivative of aclnnSmoothL1Loss.
  gradInput: The header gives it one element after a reduction. The page, which counts here, does not.
earlier:
  "8.5":
    errors: {161002: [beta-not-negative]}
    products: [950, a3, a2]
