format: 1
op: aclnnNLLLossBackward
extends: aclnn
page: ops-nn/loss/nll_loss_grad/docs/aclnnNLLLossBackward.md
header: aclnn_nll_loss_backward.h
products: [950, a3, a2, 910]
lead: self
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    strided: true
    dtype: self.dtype
    values: {divided: target.numel if reduction == 1 else null}
  self: {in: tensor, like: gradOutput, rank: [1, 2], dims: [batch, channels]}
  target:
    in: tensor
    dtypes: [INT64, UINT8, INT32]
    strided: true
    shape: self.shape[:-1]
    values: {index_below: classes, points: "[ignoreIndex] if 0 <= ignoreIndex < classes else []"}
  weight: {in: tensor, like: gradOutput, dtype: self.dtype, shape: [classes], values: {min: 0}}
  reduction: {in: int64, choices: [0, 1, 2]}
  ignoreIndex: {in: int64}
  totalWeight: {in: tensor, like: gradOutput, strided: false, dtype: self.dtype, shape: [1]}
  out: {out: tensor, like: gradOutput, dtype: self.dtype, shape: self.shape}
let:
  classes: self.shape[-1]
  by_sample: reduction == 0 and self.rank == 2
rules:
  has-classes: {holds: classes > 0, says: C is not 0}
  gradOutput-fits:
    holds: "gradOutput.shape in ([self.shape[:1]] if by_sample else [[], [1]])"
    says: gradOutput has an element for each sample, or one in all for a reduction or a single sample
  totalWeight-one-element:
    {holds: totalWeight.numel == 1, when: reduction == 1, says: a mean has one total weight}
  totalWeight-shape:
    holds: totalWeight.shape == [1]
    says: totalWeight has the shape [1]
    witness: {totalWeight: "[]"}  # as PyTorch has it
errors:
  161001: ["*-null"]
  161002:
    [gradOutput-dtype, self-dtype, target-dtype, weight-dtype, totalWeight-dtype, gradOutput-same-dtype,
     weight-same-dtype, totalWeight-same-dtype, gradOutput-fits, self-rank, weight-shape, out-shape,
     totalWeight-one-element, reduction-choice]
compared: [totalWeight-shape]
draw:
  gradOutput: "self.shape[:1] if by_sample else pick([[], [1]])"
  ignoreIndex: pick([-100, -1, classes, 2**32, 0, between(0, max(classes - 1, 0))])
data: cross_entropy.total_weight(target, weight, reduction, ignoreIndex)
independent: {gradOutput: 0, self: 0, target: 0, out: "0 if self.rank == 2 and reduction != 1 else []"}
aten: nll_loss_backward(gradOutput, self, target, weight, reduction, ignoreIndex, totalWeight)
kernel: >-
  cross_entropy_kernel.likelihood_gradient(gradOutput, target, weight, reduction, ignoreIndex, totalWeight)
faults:
  first-gradient-for-all: specialised-path
  mean-by-count: dispatch
  sum-divided: dispatch
  ignored-rows-get-gradient: special-values
  class-0-never-ignored: special-values
  label-in-16-bits: integer-width
oracle: >-
  cross_entropy.likelihood_gradient(gradOutput, self, target, weight, reduction, ignoreIndex, totalWeight)
example:
  args:
    gradOutput: {shape: [2], dtype: FLOAT, data: [3.1, 6.5]}
    self: {shape: [2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5]}
    target: {shape: [2], dtype: INT32, data: [0, 2]}
    weight: {shape: [3], dtype: FLOAT, data: [1.1, 1.2, 1.3]}
    reduction: 0
    ignoreIndex: -100
    totalWeight: {shape: [1], dtype: FLOAT, data: [0]}
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [-3.41, 0, 0, 0, 0, -8.45]}
errata:
  mean: >-
    The table divides by the number of elements. The formula, which counts here, divides by the total weight.
  target: The page keeps every label in [0, C - 1], so no case holds an ignoreIndex from outside that range.
earlier:
  "8.5": {products: [950, a3, a2]}
