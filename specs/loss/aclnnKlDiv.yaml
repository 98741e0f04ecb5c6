format: 1
op: aclnnKlDiv
extends: distance_loss
page: ops-math/math/kl_div_v2/docs/aclnnKlDiv.md
header: aclnn_kl_div.h
products: [950, a3, a2, 310p, 910]
params:
  # The terms of a reduction mostly have one sign, and none is NaN.
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, strided: true,
     values: {max: 0 if reduction else null}}
  target:
    in: tensor
    like: self
    values: {min: 0 if reduction and not logTarget else null, max: 4 if logTarget else null, points: [0, 1]}
  reduction: {in: int64, choices: [0, 1, 2, 3]}
  logTarget: {in: bool}
  out: {out: tensor, like: self, shape: "whole if reduction == 0 else [1]"}
rules:
  out-shape:
    holds: "out.shape == whole if reduction == 0 else out.shape in [[], [1]]"
    says: out has an element for each loss, or one in all after a reduction
  single-result-has-an-axis:
    holds: out.rank > 0
    when: reduction != 0
    says: a reduced out has the shape [1], where PyTorch gives it no axis
    witness: {reduction: 1, out: "[]"}
  has-a-batch:
    holds: self.rank > 0 and self.shape[0] > 0
    when: reduction == 3
    says: a batch mean has a first axis of self to divide by
  inputs-castable: {untestable: each supported dtype converts to each other}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", shapes-broadcast, inputs-castable, self-rank-max, target-rank-max]
compared: [single-result-has-an-axis]
dims:
  columns: whole[-1] if whole else 1
draw:
  target: broadcastable(wider)
independent: axes_of(out) if reduction == 0 else []
aten: {call: "kl_div(self, target, reduction, log_target=logTarget)", when: reduction != 3}
kernel: pointwise_loss_kernel.divergence(self, target, reduction, logTarget)
faults:
  batch-mean-by-count: dispatch
  logarithm-taken-as-share: dispatch
  last-rows-missed: tail
oracle: pointwise_loss.divergence(self, target, reduction, logTarget, computed)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    target: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    reduction: 1
    logTarget: false
    out: {shape: [1], dtype: FLOAT}
  result: {out: [-6.90618]}
errata:
  formula: A target of 0 gives NaN by the formula, and 0 in PyTorch. Either passes.
earlier:
  "8.5": {products: [a3, a2]}
