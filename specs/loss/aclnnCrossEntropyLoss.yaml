format: 1
op: aclnnCrossEntropyLoss
extends: class_labels
page: ops-nn/loss/cross_entropy_loss/docs/aclnnCrossEntropyLoss.md
header: aclnn_cross_entropy_loss.h
products: [950, a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 2, strided: true, values: {weighed: classes}}
  target: {in: tensor, dtypes: [INT64, INT32], rank: 1, strided: true, shape: [samples]}
  weightOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true, shape: [classes]}
  reductionOptional: {in: string, choices: [mean, sum, none]}
  ignoreIndex: {in: int64}
  labelSmoothing: {in: double}
  lseSquareScaleForZloss: {in: double}
  returnZloss: {in: bool}
  lossOut: {out: tensor, dtypes: [FLOAT, FLOAT16, BF16], dtype: input.dtype, shape: loss_shape}
  logProbOut: {out: tensor, like: lossOut, rank: 2, dtype: input.dtype, shape: input.shape}
  zlossOut: {out: tensor, like: lossOut, dtype: input.dtype, shape: loss_shape}
  lseForZlossOut: {out: tensor, like: lossOut, rank: 1, dtype: input.dtype, shape: [samples]}
let:
  loss_shape: "[samples if reductionOptional == 'none' else 1]"
rules:
  smoothing-in-range: {holds: 0 <= labelSmoothing <= 1, says: "labelSmoothing lies in [0, 1]"}
  scale-in-range: {holds: 0 <= lseSquareScaleForZloss < 1, says: "lseSquareScaleForZloss lies in [0, 1)"}
  no-z-loss:
    holds: lseSquareScaleForZloss == 0 and not returnZloss
    says: the z-loss, which is not supported and has no effect, is not asked for
  zlossOut-shape:
    holds: zlossOut.shape == loss_shape
    says: zlossOut has the shape of lossOut
    witness: {zlossOut: "[0]", lseForZlossOut: "[0]"}  # as torch_npu passes them
errors:
  161001: [input-null, target-null, "*Out-null"]
  161002: [input-dtype, target-dtype, "*Out-dtype"]
  561002:
    [input-rank, target-rank, weightOptional-rank, target-shape, weightOptional-shape, has-classes,
     reductionOptional-choice, smoothing-in-range]
compared: [no-z-loss, zlossOut-shape, lseForZlossOut-shape]
draw:
  labelSmoothing: pick([0, 0, 0, 0.1, 0.1, real(0, 1), 1])
  returnZloss: "false"
independent: {input: 0, target: 0, lossOut: 0, logProbOut: 0, zlossOut: 0, lseForZlossOut: 0}
kernel: >-
  cross_entropy_kernel.loss(input, target, weightOptional, reductionOptional, ignoreIndex, labelSmoothing)
faults:
  last-classes-missed: tail
  sum-not-rescaled: buffer-budget
  maximum-not-subtracted: special-values
  smoothing-by-label-weight: specialised-path
  smoothing-over-other-classes: precision
  ignored-samples-smoothed: specialised-path
  label-keeps-its-share: precision
oracle: cross_entropy.loss(input, target, weightOptional, reductionOptional, ignoreIndex, labelSmoothing)
example:
  args:
    input: {shape: [2, 5], dtype: FLOAT, data: [5, 0, 3, 3, 7, 9, 3, 5, 2, 4]}
    target: {shape: [2], dtype: INT64, data: [0, 0]}
    weightOptional: null
    reductionOptional: mean
    ignoreIndex: -100
    labelSmoothing: 0
    lseSquareScaleForZloss: 0
    returnZloss: false
    lossOut: {shape: [1], dtype: FLOAT}
    logProbOut: {shape: [2, 5], dtype: FLOAT}
    zlossOut: {shape: [1], dtype: FLOAT}
    lseForZlossOut: {shape: [2], dtype: FLOAT}
  result:
    lossOut: [1.093754]
    logProbOut: [-2.159461, -7.159461, -4.159461, -4.159461, -0.1594609, -0.02804719, -6.028047, -4.028047,
      -7.028047, -5.028047]
errata:
  labelSmoothing: The formula lacks it. It is applied as on the page of aclnnCrossEntropyLossGrad.
earlier:
  "8.5":
    params: {input target weightOptional: {strided: false}}
    let: {ignored_labels: "[ignoreIndex] if 0 <= ignoreIndex < classes else []"}
    rules:
      ignoreIndex-below-classes: {holds: ignoreIndex < classes, says: ignoreIndex is below C}
    allows: {negative-label-not-ignored: {says: every label is a class}}
