format: 1
op: aclnnSoftMarginLossBackward
extends: loss_gradient
page: ops-nn/loss/soft_margin_loss_grad/docs/aclnnSoftMarginLossBackward.md
header: aclnn_soft_margin_loss_backward.h
products: [950, a3, a2, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self}
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {points: sigmoid_points()}}
  target: {in: tensor, like: self, values: {min: -1, max: 1, often: [-1, 1], points: [-1, 1]}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, shape: whole}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", shapes-broadcast, out-shape]
independent: axes_of(out) if reduction != 1 else []
aten: {call: "soft_margin_loss_backward(gradOutput, self, target, reduction)", when: whole == self.shape}
oracle: pointwise_loss_backward.soft_margin(gradOutput, self, target, reduction, computed)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 1
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, -0.06723536, -0.05960146, -0.0355694]}
errata:
  formula: There is none. The result is the derivative of aclnnSoftMarginLoss by self.
earlier:
  "9.1": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
