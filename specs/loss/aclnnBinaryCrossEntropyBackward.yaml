format: 1
op: aclnnBinaryCrossEntropyBackward
extends: binary_loss
page: ops-nn/loss/binary_cross_entropy_grad/docs/aclnnBinaryCrossEntropyBackward.md
header: aclnn_binary_cross_entropy_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self}
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, strided: true,
     values: {min: 0, max: 1, points: [0, 1, 0.5, 1.0e-13, 1.0e-30, 0.99999994]}}
  target: {in: tensor, like: self, format: self.format}
  weightOptional: {in: tensor, optional: true, like: self, format: self.format}
  reduction: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, shape: self.shape}
let:
  computed: promote([one for one in [gradOutput, self, target, weightOptional] if one is not null])
rules:
  target-broadcasts:
    holds: broadcasts(target.shape, self.shape) and broadcast(target.shape, self.shape) == self.shape
    says: target broadcasts to self
  scalar-has-scalar-gradient:
    holds: gradOutput.rank == 0
    when: self.rank == 0
    says: gradOutput has no axis if self has none
    witness: {self: "[]", gradOutput: "[1]"}
errors:
  161001: ["*-null"]
  161002:
    [gradOutput-dtype, self-dtype, target-dtype, weightOptional-dtype, scalar-has-scalar-gradient,
     "*-broadcasts", reduction-choice, gradOutput-rank-max, self-rank-max, target-rank-max,
     weightOptional-rank-max]
draw:
  gradOutput: "[] if reduction and chance(0.5) else broadcastable(self.shape)"
  target: broadcastable(self.shape)
  weightOptional: maybe(broadcastable(self.shape))
independent: axes_of(out) if reduction != 1 else []
aten:
  call: binary_cross_entropy_backward(gradOutput, self, target, weightOptional, reduction)
  when: >-  # PyTorch squeezes each tensor before it broadcasts
    target.shape == self.shape and
    all(one is null or one.numel == 1 or one.shape == self.shape for one in [gradOutput, weightOptional])
kernel: pointwise_loss_kernel.binary_gradient(gradOutput, self, target, weightOptional, reduction)
faults:
  first-gradient-for-all: specialised-path
  mean-counts-padding: tail
  sum-divided: dispatch
oracle: pointwise_loss_backward.binary(gradOutput, self, target, weightOptional, reduction, computed)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1]}
    self: {shape: [2, 2], dtype: FLOAT, data: [0.3, 0.3, 0.3, 0.3]}
    target: {shape: [2, 2], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5]}
    weightOptional: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    reduction: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [-0.09523809, -0.09523809, -0.09523809, -0.09523809]}
errata:
  mean: The formula takes a mean of the gradient, but out has the shape of self. It is divided by that count.
  formula: It has poles at 0 and 1, where PyTorch divides by 1e-12 at the least. Either passes.
earlier:
  "8.5":
    params: {gradOutput target weightOptional: {dtype: self.dtype}}
    errors: {161002: [gradOutput-same-dtype, target-same-dtype, weightOptional-same-dtype]}
    draw: {out.dtype: self.dtype}
    products: [a3, a2]
