format: 1
op: aclnnKlDivBackward
extends: loss_gradient
page: ops-nn/loss/kl_div_loss_grad/docs/aclnnKlDivBackward.md
header: aclnn_kl_div_backward.h
products: [950, a3, a2]
lead: self
params:
  gradOutput: {in: tensor, like: self}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  target: {in: tensor, like: self, values: {min: null if logTarget else 0, max: 4 if logTarget else null}}
  reduction: {in: int64, choices: [0, 1, 2, 3]}
  logTarget: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  gradOutput-within-inputs:
    holds: whole == pair
    says: gradOutput broadcasts to self and target together
  gradOutput-within-an-input:
    holds: any(broadcast(gradOutput.shape, one.shape) == one.shape for one in [self, target])
    says: gradOutput broadcasts to self or to target
    witness: {self: "[3, 1]", target: "[1, 4]", gradOutput: "[3, 4]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, gradOutput-within-inputs, shapes-broadcast, out-shape, "*-rank-max"]
compared: ["*-rank-min", gradOutput-within-an-input]
draw:
  gradOutput: "[1] if reduction and chance(0.5) else broadcastable(pick([self.shape, target.shape])) or [1]"
independent: axes_of(out) if reduction % 2 == 0 else []
kernel: pointwise_loss_kernel.divergence_gradient(gradOutput, self, target, reduction, logTarget)
faults:
  first-gradient-for-all: specialised-path
  mean-counts-padding: tail
  sum-divided: dispatch
  batch-mean-by-count: dispatch
  logarithm-taken-as-share: dispatch
oracle: pointwise_loss_backward.divergence(gradOutput, self, target, reduction, logTarget, computed)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [2, 3, 5, 8]}
    self: {shape: [2, 2], dtype: FLOAT, data: [2, 3, 5, 8]}
    target: {shape: [2, 2], dtype: FLOAT, data: [2, 3, 5, 8]}
    reduction: 0
    logTarget: false
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [-4, -9, -25, -64]}
errata:
  formula: >-
    There is none. The result is the derivative of aclnnKlDiv by self, summed over the axes along which self
    is broadcast.
earlier:
  "8.5":
    params:
      gradOutput target: {dtype: self.dtype}
    open: [out-same-dtype]
    errors: {161002: [gradOutput-same-dtype, target-same-dtype]}
