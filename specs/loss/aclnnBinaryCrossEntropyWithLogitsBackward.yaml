format: 1
op: aclnnBinaryCrossEntropyWithLogitsBackward
extends: binary_loss
page: ops-nn/loss/sigmoid_cross_entropy_with_logits_grad_v2/docs/aclnnBinaryCrossEntropyWithLogitsBackward.md
header: aclnn_binary_cross_entropy_with_logits_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self, rank: [0, 8]}
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {points: sigmoid_points()}}
  target: {in: tensor, like: self, dtype: self.dtype, shape: self.shape}
  weightOptional: {in: tensor, optional: true, like: self, rank: [0, 8], dtype: self.dtype}
  posWeightOptional: {in: tensor, optional: true, like: self, rank: [0, 8], dtype: self.dtype}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002:
    [gradOutput-dtype, self-dtype, target-dtype, weightOptional-dtype, posWeightOptional-dtype, out-dtype,
     gradOutput-format, self-format, target-format, "*Optional-format", out-format, target-shape, out-shape,
     "*-broadcasts", reduction-choice]
compared: ["*-rank-min"]
draw:
  gradOutput: "[] if reduction and chance(0.5) else broadcastable(self.shape)"
independent: axes_of(out) if reduction != 1 else []
kernel: >-
  pointwise_loss_kernel.logits_gradient(gradOutput, self, target, weightOptional, posWeightOptional,
                                        reduction)
faults:
  first-gradient-for-all: specialised-path
  mean-counts-padding: tail
  sum-divided: dispatch
  positive-weight-on-both-terms: dispatch
  weight-lost-beside-positive-weight: specialised-path
oracle: >-
  pointwise_loss_backward.binary_with_logits(gradOutput, self, target, weightOptional, posWeightOptional,
                                             reduction, self.dtype)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1]}
    weightOptional: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    posWeightOptional: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    reduction: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 0.6310586, 3.075507, 7.587801]}
errata:
  formula: There is none. The result is the derivative of aclnnBinaryCrossEntropyWithLogits by self.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
