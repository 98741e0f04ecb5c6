format: 1
op: aclnnMseLoss
extends: distance_loss
page: ops-nn/loss/mse_loss/docs/aclnnMseLoss.md
header: aclnn_mse_loss.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {summed: prod(whole) if reduction else null}}
  target: {in: tensor, like: self, values: {summed: prod(whole) if reduction else null}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 8], shape: "whole if reduction == 0 else []"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", shapes-broadcast, self-rank-max, target-rank-max, reduction-choice, out-shape]
independent: elementwise
aten: mse_loss(self, target, reduction)
oracle: loss.squared(self, target, reduction, computed)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 1
    out: {shape: [], dtype: FLOAT}
  result: {out: [1.5]}
errata:
  out.rank: The table gives it 1 to 8 axes, but a mean or a sum must have none.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self target: {rank: [0, 8]}}
    draw: {target: broadcastable(wider)}
