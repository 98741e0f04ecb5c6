format: 1
op: aclnnMseLossBackward
extends: loss_gradient
page: ops-nn/loss/mse_loss_grad_v2/docs/aclnnMseLossBackward.md
header: aclnn_mse_loss_backward.h
products: [950, a3, a2, 310p]
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  target: {in: tensor, like: self, dtype: self.dtype}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, shape: whole}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, "*-same-dtype", shapes-broadcast, out-shape, reduction-choice, gradOutput-rank-max,
     self-rank-max, target-rank-max]
independent: axes_of(out) if reduction != 1 else []
aten: {call: "mse_loss_backward(gradOutput, self, target, reduction)", when: whole == self.shape}
oracle: pointwise_loss_backward.squared(gradOutput, self, target, reduction)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 1
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 0, 1, 3]}
errata:
  mean: The formula divides by the elements of self, and the table by those of the output. Either passes.
earlier:
  "8.5":
    products: [a3, a2]
    params: {gradOutput self target: {rank: [0, 8]}}
