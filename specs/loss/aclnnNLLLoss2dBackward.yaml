format: 1
op: aclnnNLLLoss2dBackward
extends: class_planes
page: ops-nn/loss/nll_loss_grad/docs/aclnnNLLLoss2dBackward.md
header: aclnn_nll_loss2d_backward.h
products: [950, a3, a2, 910]
lead: self
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    strided: true
    dtype: self.dtype
    values: {divided: target.numel if reduction == 1 else null}
  self: {in: tensor, like: gradOutput, rank: 4}
  target: {in: tensor, dtypes: [INT64, UINT8, INT32], rank: 3, strided: true, shape: places}
  weight: {in: tensor, like: gradOutput, dtype: self.dtype, shape: [classes], values: {min: 0}}
  reduction: {in: int64, choices: [0, 1, 2]}
  ignoreIndex: {in: int64}
  totalWeight: {in: tensor, like: gradOutput, strided: false, dtype: self.dtype, shape: [1]}
  out: {out: tensor, like: gradOutput, dtype: self.dtype, shape: self.shape}
rules:
  gradOutput-fits:
    holds: "gradOutput.shape in ([[], [1]] if reduction else [target.shape])"
    says: gradOutput has an element for each label, or one in all after a reduction
  gradOutput-has-an-axis:
    holds: gradOutput.rank > 0
    says: a single gradient has the shape [1], where PyTorch gives it no axis
    witness: {reduction: 1, gradOutput: "[]"}
  weight-for-each-class: {holds: weight.numel == classes, says: weight has C elements}
  totalWeight-one-element: {holds: totalWeight.numel == 1, says: totalWeight has one element}
  totalWeight-shape: {witness: {totalWeight: "[]"}}  # as PyTorch has it
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-same-dtype", self-rank, target-rank, weight-for-each-class, target-shape,
     totalWeight-one-element, gradOutput-fits, reduction-choice]
compared: [gradOutput-has-an-axis, totalWeight-shape]
draw:
  gradOutput: "[1] if reduction else places"
data: cross_entropy.total_weight(target, weight, reduction, ignoreIndex)
independent: {gradOutput: 0, self: 0, target: 0, out: "[] if reduction == 1 else 0"}
aten: nll_loss2d_backward(gradOutput, self, target, weight, reduction, ignoreIndex, totalWeight)
kernel: >-
  cross_entropy_kernel.likelihood_gradient(gradOutput, target, weight, reduction, ignoreIndex, totalWeight)
faults:
  first-gradient-for-all: specialised-path
  mean-by-count: dispatch
  sum-divided: dispatch
  classes-left-last: dispatch
  ignored-rows-get-gradient: special-values
  class-0-never-ignored: special-values
oracle: >-
  cross_entropy.likelihood_gradient(gradOutput, self, target, weight, reduction, ignoreIndex, totalWeight)
example:
  args:
    gradOutput: {shape: [3, 1, 1], dtype: FLOAT, data: [2.7, 2.6, 2.5]}
    self:
      shape: [3, 5, 1, 1]
      dtype: FLOAT
      data: [4.1, 4.2, 4.3, 4.4, 4.5, 4.6, 4.7, 4.8, 4.9, 5, 5.1, 5.2, 5.3, 5.4, 5.5]
    target: {shape: [3, 1, 1], dtype: INT64, data: [2, 3, 1]}
    weight: {shape: [5], dtype: FLOAT, data: [1, 1, 1, 1, 1]}
    reduction: 0
    ignoreIndex: -100
    totalWeight: {shape: [1], dtype: FLOAT, data: [1]}
    out: {shape: [3, 5, 1, 1], dtype: FLOAT}
  result: {out: [0, 0, -2.7, 0, 0, 0, 0, 0, -2.6, 0, 0, -2.5, 0, 0, 0]}
errata:
  mean: The table divides by the number of elements, but gives a mean its totalWeight, which divides here.
  target: The page keeps every label in [0, C - 1], so no case holds an ignoreIndex from outside that range.
earlier:
  "8.5": {products: [950, a3, a2]}
