format: 1
op: aclnnNLLLoss2d
extends: class_planes
page: ops-nn/loss/nll_loss/docs/aclnnNLLLoss2d.md
header: aclnn_nll_loss2d.h
products: [950, a3, a2, 310p, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    unclear: {950 a3 a2 310p 910: [NHWC, HWCN, NDHWC, NCDHW]}
    rank: 4
    strided: true
    values: {summed: target.numel if reduction else null}
  target:
    {in: tensor, dtypes: [INT64, UINT8, INT32], rank: 3, strided: true, shape: places,
     unclear: {950 a3 a2 310p 910: [NCHW, NHWC, HWCN, NDHWC, NCDHW]}}
  weight:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 1, strided: true, dtype: self.dtype, shape: [classes],
     values: {averaged: "min(target.numel, 2048)", min: only_weight, max: only_weight}}
  reduction: {in: int64, choices: [0, 1, 2]}
  ignoreIndex: {in: int64}
  out: {out: tensor, dtypes: [FLOAT, FLOAT16, BF16], dtype: self.dtype, shape: "[1] if reduction else places"}
  totalWeightOut: {out: tensor, like: out, dtype: self.dtype, shape: [1]}
let:
  # Every target adds its weight to the total, and so many add up in any order only if they are ones.
  only_weight: 1 if reduction and target.numel > 524288 else null
rules:
  out-shape:
    holds: "out.shape in ([[], [1]] if reduction else [places])"
    says: out has an element for each label, or one in all after a reduction
  totalWeightOut-shape:
    {holds: "totalWeightOut.shape in [[], [1]]", says: "totalWeightOut has the shape [1]"}
  totalWeightOut-shape-when-used:
    holds: totalWeightOut.shape in [[], [1]]
    when: reduction != 0
    says: totalWeightOut has the shape [1] if there is a reduction
  single-results-have-an-axis:
    holds: totalWeightOut.rank > 0 and out.rank > 0
    says: a single result has the shape [1], where PyTorch gives it no axis
    witness: {totalWeightOut: "[]"}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-same-dtype", "*-format", self-rank, target-rank, weight-rank, target-shape, weight-shape,
     out-shape, totalWeightOut-shape-when-used, reduction-choice]
compared: [single-results-have-an-axis]
aten: nll_loss2d_forward(self, target, weight, reduction, ignoreIndex)
oracle: loss.negative_log_likelihood_of_planes(self, target, weight, reduction, ignoreIndex)
example:
  args:
    self:
      shape: [1, 2, 3, 2]
      dtype: FLOAT
      data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1]
    target: {shape: [1, 3, 2], dtype: INT32, data: [1, 0, 1, 1, 1, 1]}
    weight: {shape: [2], dtype: FLOAT, data: [1.1, 1.2]}
    reduction: 0
    ignoreIndex: -100
    out: {shape: [1, 3, 2], dtype: FLOAT}
    totalWeightOut: {shape: [1], dtype: FLOAT}
  result: {out: [-7.32, -1.21, -9.720001, -10.92, -12.12, -13.32]}
errata:
  mean: >-
    The table divides by the number of elements. The formula, which counts here, divides by the total weight.
  target: The page keeps every label in [0, C - 1], so no case holds an ignoreIndex from outside that range.
  header: It lists further formats for self and target, so no refusal of those is demanded.
  example: Its fifth label is 2, though there are two classes. Here it is 1.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "8.5": {products: [950, a3, a2]}
