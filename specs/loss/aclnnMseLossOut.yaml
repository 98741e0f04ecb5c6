format: 1
op: aclnnMseLossOut
extends: distance_loss
page: ops-nn/loss/mse_loss/docs/aclnnMseLossOut.md
header: aclnn_mse_loss_out.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {summed: "whole[0] if reduction else null"}}
  target: {in: tensor, like: self, values: {summed: "whole[0] if reduction else null"}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 8], shape: "whole if reduction == 0 else whole[1:]"}
rules:
  out-fits:
    holds: "out.shape == whole if reduction == 0 else out.shape in [[], whole[1:]]"
    says: out has the broadcast shape, or after a reduction no axis or all but the first
  has-an-axis:
    holds: len(whole) > 0
    when: reduction != 0
    says: a reduction has a first axis
    witness: {self: "[]", target: "[]", reduction: 2}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", shapes-broadcast, self-rank-max, target-rank-max, reduction-choice, out-fits]
compared: ["*-rank-min"]
independent: axes_of(out)
kernel: pointwise_loss_kernel.squared_along_first_axis(self, target, reduction)
faults:
  mean-of-all-axes: dispatch
  last-rows-missed: tail
oracle: pointwise_loss.squared_along_first_axis(self, target, reduction, computed)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 1
    out: {shape: [2], dtype: FLOAT}
  result: {out: [1, 2]}
errata:
  out.rank: The table gives it 1 to 8 axes, but a reduction of one axis leaves none.
  error-rows: >-
    The last refuses any axis of out after a reduction. The description and the example, which count here,
    reduce the first axis alone.
earlier:
  "9.1":
    errata:
      out: The table too gives a reduced out no axis. The description and the example still count.
  "8.5":
    params: {self target: {rank: [0, 8]}}
    errors: {161002: [out-shape]}
    draw: {target: broadcastable(wider)}
    products: [950, a3, a2]
