format: 1
op: aclnnCrossEntropyLossGrad
extends: class_labels
rename: {input: logProb}
page: ops-nn/loss/cross_entropy_loss_grad/docs/aclnnCrossEntropyLossGrad.md
header: aclnn_cross_entropy_loss_grad.h
products: [950, a3, a2]
lead: logProb
params:
  gradLoss:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    dtype: logProb.dtype
    shape: loss_shape
    values: {divided: "samples if reductionOptional == 'mean' else null"}
  logProb: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 2, values: {max: 0}}
  target: {in: tensor, dtypes: [INT64], rank: 1, shape: [samples]}
  weightOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: [classes]}
  gradZlossOptional: {in: tensor, optional: true, like: gradLoss, dtype: logProb.dtype, shape: loss_shape}
  lseForZlossOptional: {in: tensor, optional: true, like: gradLoss, dtype: logProb.dtype, shape: [samples]}
  reductionOptional: {in: string, choices: [mean, sum, none]}
  ignoreIndex: {in: int64}
  labelSmoothing: {in: double}
  lseSquareScaleForZloss: {in: double}
  out: {out: tensor, like: logProb, dtype: logProb.dtype, shape: logProb.shape}
let:
  loss_shape: "[samples] if reductionOptional == 'none' else []"
rules:
  gradLoss-shape:
    holds: gradLoss.shape == loss_shape
    says: gradLoss has an axis of samples, or none after a reduction
    witness: {gradLoss: "[1]", reductionOptional: "'mean'"}  # the shape of the forward operator's loss
  gradLoss-size:
    {holds: gradLoss.numel == prod(loss_shape), says: gradLoss has an element for each element of the loss}
  smoothing-in-range: {holds: 0 <= labelSmoothing <= 1, says: "labelSmoothing lies in [0, 1]"}
  no-smoothing:
    {holds: labelSmoothing == 0, says: "labelSmoothing is 0, as supported", witness: {labelSmoothing: 0.1}}
  no-z-loss:
    holds: lseSquareScaleForZloss == 0
    says: the z-loss, which is not supported and has no effect, is not asked for
errors:
  161001: [gradLoss-null, logProb-null, target-null, out-null]
  161002: [gradLoss-dtype, logProb-dtype, target-dtype, "*Optional-dtype"]
  561002: [logProb-rank, target-rank, weightOptional-rank, target-shape, weightOptional-shape, has-classes]
compared: [gradLoss-shape, no-smoothing, no-z-loss]
draw:
  labelSmoothing: 0
  has_z_inputs: chance(0.5)
  gradZlossOptional: loss_shape if has_z_inputs else null
  lseForZlossOptional: "[samples] if has_z_inputs else null"
independent:
  {gradLoss: 0, logProb: 0, target: 0, gradZlossOptional: 0, lseForZlossOptional: 0,
   out: "[] if reductionOptional == 'mean' else 0"}
kernel: >-
  cross_entropy_kernel.gradient(gradLoss, logProb, target, weightOptional, reductionOptional, ignoreIndex)
faults:
  first-gradient-for-all: specialised-path
  label-only-in-first-tile: buffer-budget
  ignored-rows-get-gradient: special-values
oracle: >-
  cross_entropy.gradient(gradLoss, logProb, target, weightOptional, reductionOptional, ignoreIndex,
                         labelSmoothing)
example:
  args:
    gradLoss: {shape: [], dtype: FLOAT, data: [0.1]}
    logProb: {shape: [2, 3], dtype: FLOAT, data: [-0.2, -0.2, -0.2, -0.2, -0.2, -0.2]}
    target: {shape: [2], dtype: INT64, data: [0, 0]}
    weightOptional: {shape: [3], dtype: FLOAT, data: [1, 1, 1]}
    gradZlossOptional: null
    lseForZlossOptional: null
    reductionOptional: mean
    ignoreIndex: -100
    labelSmoothing: 0
    lseSquareScaleForZloss: 0
    out: {shape: [2, 3], dtype: FLOAT}
  result:
    out: [-0.009063462, 0.04093654, 0.04093654, -0.009063462, 0.04093654, 0.04093654]
earlier:
  "8.5":
    let: {ignored_labels: "[ignoreIndex] if 0 <= ignoreIndex < classes else []"}
    rules:
      ignoreIndex-below-classes: {holds: ignoreIndex < classes, says: ignoreIndex is below C}
    allows: {negative-label-not-ignored: {says: every label is a class}}
