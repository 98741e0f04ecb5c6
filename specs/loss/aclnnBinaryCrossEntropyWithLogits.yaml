format: 1
op: aclnnBinaryCrossEntropyWithLogits
extends: binary_loss
page: ops-nn/loss/sigmoid_cross_entropy_with_logits_v2/docs/aclnnBinaryCrossEntropyWithLogits.md
header: aclnn_binary_cross_entropy_with_logits.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [1, 8], strided: true,
     values: {points: sigmoid_points()}}
  target: {in: tensor, like: self, dtype: self.dtype, shape: self.shape}
  weightOptional: {in: tensor, optional: true, like: self, dtype: self.dtype}
  posWeightOptional: {in: tensor, optional: true, like: self, dtype: self.dtype}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, dtype: target.dtype, shape: "self.shape if reduction == 0 else [1]"}
rules:
  out-shape:
    holds: "out.shape == self.shape if reduction == 0 else out.shape in [[], [1]]"
    says: out has an element for each loss, or one in all after a reduction
  single-result-has-an-axis:
    holds: out.rank > 0
    when: reduction != 0
    says: a reduced out has the shape [1], where PyTorch gives it no axis
    witness: {reduction: 1, out: "[]"}
  mean-not-empty: {holds: self.numel > 0, when: reduction == 1, says: a mean has at least one element}
errors:
  161001: [self-null, out-null]
  161002:
    [self-dtype, target-dtype, weightOptional-dtype, posWeightOptional-dtype, self-format, target-format,
     "*Optional-format", target-shape, "*-broadcasts"]
compared: ["*-rank-min", single-result-has-an-axis]
independent: elementwise
aten: binary_cross_entropy_with_logits(self, target, weightOptional, posWeightOptional, reduction)
oracle: pointwise_loss.binary_with_logits(self, target, weightOptional, posWeightOptional, reduction)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.1, 0.2, 0.2, 0.3, 0.3, 0.4, 0.4]}
    target: {shape: [4, 2], dtype: FLOAT, data: [0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.1, 0.1]}
    weightOptional: {shape: [4, 2], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]}
    posWeightOptional: {shape: [4, 2], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]}
    reduction: 0
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.3299785, 0.3299785, 0.374116, 0.374116, 0.3694599, 0.3694599, 0.4236822, 0.4236822]}
earlier:
  "8.5": {products: [a3, a2]}
