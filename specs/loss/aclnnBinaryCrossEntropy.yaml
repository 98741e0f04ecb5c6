format: 1
op: aclnnBinaryCrossEntropy
extends: binary_loss
page: ops-nn/loss/binary_cross_entropy/docs/aclnnBinaryCrossEntropy.md
header: aclnn_binary_cross_entropy.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [1, 8], strided: true,
     values: {min: 0, max: 1, points: [0, 1, 0.5, 1.0e-13, 1.0e-30, 0.99999994]}}
  target: {in: tensor, like: self, dtype: self.dtype, shape: self.shape}
  weight: {in: tensor, optional: true, like: self, dtype: self.dtype, shape: self.shape, values: {min: 0}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "self.shape if reduction == 0 else [1]"}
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
  161001: ["*-null"]
  161002: [self-dtype, target-dtype, weight-dtype, out-dtype, out-shape]
compared: ["*-rank-min", single-result-has-an-axis]
independent: elementwise
aten: binary_cross_entropy(self, target, weight, reduction)
oracle: pointwise_loss.binary(self, target, weight, reduction)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0.3, 0.3, 0.3, 0.3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5]}
    weight: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0.7803239, 0.7803239, 0.7803239, 0.7803239]}
errata:
  formula: It is infinite or NaN where self is 0 or 1, and PyTorch stops a logarithm at -100. Either passes.
earlier:
  "8.5":
    products: [a3, a2]
    params: {self target weight: {strided: false}}
