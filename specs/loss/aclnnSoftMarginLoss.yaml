format: 1
op: aclnnSoftMarginLoss
extends: distance_loss
page: ops-nn/loss/soft_margin_loss/docs/aclnnSoftMarginLoss.md
header: aclnn_soft_margin_loss.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {points: sigmoid_points()}}
  target: {in: tensor, like: self, values: {min: -1, max: 1, often: [-1, 1], points: [-1, 1]}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 8], shape: "whole if reduction == 0 else []"}
rules:
  unreduced-out-shape: {holds: out.shape == whole, when: reduction == 0, says: out has the broadcast shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", shapes-broadcast, unreduced-out-shape]
compared: ["*-rank-min"]
independent: elementwise
aten: {call: "soft_margin_loss(self, target, reduction)", when: whole == self.shape}
oracle: pointwise_loss.soft_margin(self, target, reduction, computed)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0.3, 0.7, 0.5, 0.5]}
    target: {shape: [2, 2], dtype: FLOAT, data: [-1, 1, 1, -1]}
    reduction: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0.8543553, 0.4031861, 0.474077, 0.974077]}
errata:
  out.rank: The table gives it 1 to 8 axes, but a mean or a sum is a scalar.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
