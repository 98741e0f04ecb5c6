format: 1
op: aclnnBinaryCrossEntropyWithLogitsTargetBackward
extends: binary_loss
page: ops-nn/activation/log_sigmoid/docs/aclnnBinaryCrossEntropyWithLogitsTargetBackward.md
header: aclnn_binary_cross_entropy_with_logits_target_backward.h
products: [a3, a2]
lead: self
params:
  gradOutput: {in: tensor, like: self}
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true,
     values: {points: sigmoid_points()}}
  target: {in: tensor, like: self, shape: self.shape}
  weightOptional: {in: tensor, optional: true, like: self}
  posWeightOptional: {in: tensor, optional: true, like: self}
  reduction: {in: int64, choices: [0, 1, 2]}
  gradTarget: {out: tensor, like: self, format: self.format, shape: self.shape}
let:
  computed: >-
    promote([one for one in [gradOutput, self, target, weightOptional, posWeightOptional] if one is not null])
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", gradOutput-format, self-format, target-format, "*Optional-format", gradTarget-format,
     "*-shape", "*-broadcasts", reduction-choice, gradOutput-rank-max, self-rank-max, target-rank-max,
     gradTarget-rank-max]
compared: ["*-rank-min"]
independent: axes_of(gradTarget) if reduction != 1 else []
kernel: >-
  pointwise_loss_kernel.logits_gradient(gradOutput, self, target, weightOptional, posWeightOptional,
                                        reduction, by_target=true)
faults:
  first-gradient-for-all: specialised-path
  mean-counts-padding: tail
  sum-divided: dispatch
  positive-weight-on-both-terms: dispatch
  weight-lost-beside-positive-weight: specialised-path
oracle: >-
  pointwise_loss_backward.binary_with_logits_by_target(gradOutput, self, weightOptional, posWeightOptional,
                                                       reduction, computed)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1]}
    weightOptional: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    posWeightOptional: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    reduction: 0
    gradTarget: {shape: [2, 2], dtype: FLOAT}
  result: {gradTarget: [0, -1, -7.492288, -26.12543]}
errata:
  formula: There is none. The result is the derivative of aclnnBinaryCrossEntropyWithLogits by target.
earlier:
  "8.5":
    page: ops-nn/loss/sigmoid_cross_entropy_with_logits_grad_v2/docs/aclnnBinaryCrossEntropyWithLogitsTargetBackward.md
