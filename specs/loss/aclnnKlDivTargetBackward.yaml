format: 1
op: aclnnKlDivTargetBackward
extends: loss_gradient
page: ops-nn/loss/kl_div_target_loss_grad/docs/aclnnKlDivTargetBackward.md
header: aclnn_kl_div_target_backward.h
products: [950, a3, a2]
lead: self
params:
  gradOutput: {in: tensor, like: self}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  target:
    in: tensor
    like: self
    values: {min: null if logTarget else 0, max: 4 if logTarget else null, nonzero: not logTarget}
  reduction: {in: int64, choices: [0, 1, 2, 3]}
  logTarget: {in: bool}
  gradTarget: {out: tensor, like: self, dtype: target.dtype, shape: target.shape}
rules:
  gradOutput-within-inputs:
    holds: whole == pair
    says: gradOutput broadcasts to self and target together
  gradOutput-within-an-input:
    holds: any(broadcast(gradOutput.shape, one.shape) == one.shape for one in [self, target])
    says: gradOutput broadcasts to self or to target
    witness: {self: "[3, 1]", target: "[1, 4]", gradOutput: "[3, 4]"}
  gradTarget-follows-self: {holds: gradTarget.dtype == self.dtype, says: gradTarget has the dtype of self}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", gradTarget-same-dtype, gradOutput-within-inputs, shapes-broadcast, gradTarget-shape,
     "*-rank-max"]
compared: ["*-rank-min", gradOutput-within-an-input, gradTarget-follows-self]
draw:
  gradOutput: "[1] if reduction and chance(0.5) else broadcastable(pick([self.shape, target.shape])) or [1]"
  target.dtype: self.dtype
independent: axes_of(gradTarget) if reduction % 2 == 0 else []
kernel: >-
  pointwise_loss_kernel.divergence_gradient(gradOutput, self, target, reduction, logTarget, by_target=true)
faults:
  first-gradient-for-all: specialised-path
  mean-counts-padding: tail
  sum-divided: dispatch
  batch-mean-by-count: dispatch
  logarithm-taken-as-share: dispatch
oracle: pointwise_loss_backward.divergence_by_target(gradOutput, self, target, reduction, logTarget, computed)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [2, 3, 5, 8]}
    self: {shape: [2, 2], dtype: FLOAT, data: [2, 3, 5, 8]}
    target: {shape: [2, 2], dtype: FLOAT, data: [2, 3, 5, 8]}
    reduction: 0
    logTarget: false
    gradTarget: {shape: [2, 2], dtype: FLOAT}
  result: {gradTarget: [-0.6137056, -2.704163, -11.95281, -39.36447]}
errata:
  formula: It lacks the divisor of a mean, and the sum over the axes along which target is broadcast.
  gradTarget: The table gives it the dtype of self, and the error row that of target. A valid call meets both.
earlier:
  "9.0":
    page: ops-nn/loss/kl_div_loss_grad/docs/aclnnKlDivTargetBackward.md
    products: [a3, a2]
  "8.5": {page: null}
