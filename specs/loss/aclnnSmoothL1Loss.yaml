format: 1
op: aclnnSmoothL1Loss
extends: distance_loss
page: ops-nn/loss/smooth_l1_loss_v2/docs/aclnnSmoothL1Loss.md
header: aclnn_smooth_l1_loss.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], formats: [ND, NCL, NCHW, NHWC], rank: [1, 8], strided: true,
     values: {summed: prod(whole) if reduction else null, points: "[0, beta, -beta]"}}
  target: {in: tensor, like: self, values: {summed: prod(whole) if reduction else null, points: [0]}}
  reduction: {in: int64, choices: [0, 1, 2]}
  beta: {in: float}
  result: {out: tensor, like: self, shape: "whole if reduction == 0 else [1]"}
rules:
  result-shape:
    holds: "result.shape == whole if reduction == 0 else result.shape in [[], [1]]"
    says: result has an element for each loss, or one in all after a reduction
  single-result-has-an-axis:
    holds: result.rank > 0
    when: reduction != 0
    says: a reduced result has the shape [1], where PyTorch gives it no axis
    witness: {reduction: 1, result: "[]"}
  beta-not-negative: {holds: not beta < 0, says: beta is not negative}
  promotable: {holds: computed is not null, says: self and target promote, witness: {target.dtype: UINT16}}
  format-fits-rank:
    holds: >-
      all(one.format not in [NCL, NCHW, NHWC] or one.rank == (3 if one.format == NCL else 4)
          for one in [self, target, result])
    says: a tensor has one axis for each letter of its format
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-rank-max", result-shape, reduction-choice, beta-not-negative, promotable, shapes-broadcast]
compared: ["*-rank-min", single-result-has-an-axis, format-fits-rank]
draw:
  self: shape(lead.rank if lead.format == ND else len(lead.format))
  target.format: self.format if target_shape == self.shape else ND
  target_shape: broadcastable(wider) or [1]
  target: target_shape
  result.format: self.format if reduction == 0 and whole == self.shape else ND
  beta: pick([1, 1, 0.5, 1 / 9, 2, 0, real(0.01, 4)])
independent: elementwise
aten: smooth_l1_loss(self, target, reduction, beta)
oracle: pointwise_loss.smooth(self, target, reduction, beta, computed)
example:
  args:
    self:
      shape: [2, 2, 7, 7]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    target:
      shape: [2, 2, 7, 7]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    reduction: 0
    beta: 1
    result: {shape: [2, 2, 7, 7], dtype: FLOAT}
  result:
    result: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
earlier:
  "8.5":
    params: {result: {rank: [0, 8], shape: 'whole if reduction == 0 else []'}}
    rules:
      single-result-has-an-axis: null
      single-result-has-no-axis:
        holds: result.rank == 0
        when: reduction != 0
        says: a reduced result has no axis
        witness: {reduction: 1, result: '[1]'}
    compared: ['*-rank-min', single-result-has-no-axis, format-fits-rank]
    products: [a3, a2]
