format: 1
op: aclnnMultilabelMarginLoss
extends: aclnn
page: ops-nn/loss/multilabel_margin_loss/docs/aclnnMultilabelMarginLoss.md
header: aclnn_multilabel_margin_loss.h
products: [950, a3, a2, 910]
deterministic: false
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 2], strided: true, dims: [batch, channels]}
  target:
    {in: tensor, dtypes: [INT32, INT64], rank: [1, 2], strided: true, shape: self.shape,
     values: {min: -1, index_below: "self.shape[-1]", duplicates: true}}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 1], strided: false, dtype: self.dtype, shape: out_shape}
  isTarget: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  out_shape: "self.shape[:-1] if reduction == 0 else []"
rules:
  has-classes: {holds: "self.shape[-1] > 0", says: C is not 0}
  out-fits:
    holds: "out.shape in [[], self.shape[:-1] or [1]] or (out.shape == [1] and reduction != 0)"
    says: out has the shape [N] or no axis
  ends-in-time:
    holds: self.numel <= 15000 * 20000
    says: self has at most 300 million elements, beyond which the launch may time out
    witness: {self: [15001, 20000]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-rank", target-shape, isTarget-shape, out-fits, has-classes]
data: multilabel_margin.label_lists(target)
independent: {self: 0, target: 0, isTarget: 0, out: "0 if out.rank else []"}
aten: multilabel_margin_loss_forward(self, target, reduction)
oracle: multilabel_margin.loss(self, target, reduction)
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5]}
    target: {shape: [2, 3], dtype: INT32, data: [0, 1, 2, 0, -1, 2]}
    reduction: 0
    out: {shape: [2], dtype: FLOAT}
    isTarget: {shape: [2, 3], dtype: FLOAT}
  result: {out: [0, 1.666667], isTarget: [1, 1, 1, 1, 0, 0]}
errata:
  formula: >-
    It subtracts both scores from 1. A margin subtracts their difference, x[j] - x[i], as PyTorch does. A
    label that repeats counts once by the formula and each time in PyTorch, and either passes.
  mean: The table divides by the number of elements. The formula, which counts here, divides by N.
  example: Its second row of labels is 3, 4, 5, though there are three classes. Here it is 0, -1, 2.
earlier:
  "9.1":
    deterministic_on_request: true
    open: [has-classes]
    errata: {description: It is that of a negative log likelihood.}
    products: [a3, a2, 910]
  "8.5": {products: [a3, a2]}
