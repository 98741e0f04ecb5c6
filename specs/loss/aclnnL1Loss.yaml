format: 1
op: aclnnL1Loss
extends: distance_loss
page: ops-nn/loss/lp_loss/docs/aclnnL1Loss.md
header: aclnn_l1_loss.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, INT64], rank: [1, 8], strided: true,
     values: {summed: prod(whole) if reduction else null}}
  target: {in: tensor, like: self, values: {summed: prod(whole) if reduction else null}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 8], shape: "whole if reduction == 0 else []"}
rules:
  promotes-to-supported:
    holds: computed in [FLOAT, FLOAT16, BF16, INT64]
    says: self and target promote to a supported dtype
  result-castable: {holds: "castable(computed, out)", says: the promoted dtype converts to that of out}
  cast-undisputed: {holds: "not cast_disputed(computed, out)", says: a floating result has a floating out}
  unreduced-target-follows-self:
    holds: is_float(self) or not is_float(target)
    when: reduction == 0
    says: without a reduction, target is floating only if self is
    witness: {self.dtype: INT64, target.dtype: FLOAT, out.dtype: FLOAT, reduction: 0}
  mean-is-floating:
    holds: is_float(self) or is_float(target)
    when: reduction == 1
    says: a mean has a floating input
    witness: {self.dtype: INT64, target.dtype: INT64, reduction: 1}
errors:
  161001: ["*-null"]
  161002:
    [promotes-to-supported, result-castable, self-rank-max, target-rank-max, shapes-broadcast,
     reduction-choice, out-shape, unreduced-target-follows-self, mean-is-floating]
independent: elementwise
aten: l1_loss(self, target, reduction)
oracle: loss.absolute(self, target, reduction, computed)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 1
    out: {shape: [], dtype: FLOAT}
  result: {out: [1]}
errata:
  out: The header gives a mean or a sum one axis. The page, which counts here, gives it none.
  error-rows: The last two state what a valid call meets, not what is refused.
earlier:
  "9.0": {errata: {out.rank: "The table gives it 1 to 8 axes, but a mean or a sum must have none."}}
  "8.5":
    products: [950, a3, a2]
    params:
      self target: {rank: [0, 8]}
      out: {has: {950 a3 a2: [COMPLEX128, COMPLEX64]}}
    draw: {target: broadcastable(wider)}
