# Cross entropy of `input`, [samples, classes], with a label for each sample under `target`.
format: 1
extends: aclnn
params:
  input: {dims: [batch, channels]}
  target: {values: {index_below: classes, points: ignored_labels}}
  weightOptional: {values: {min: 0}}
let:
  samples: input.shape[0]
  classes: input.shape[1]
  ignored_labels: "[ignoreIndex]"
rules:
  has-classes: {holds: classes > 0, says: there is a class}
  has-samples: {holds: samples > 0, says: there is a sample}
draw:
  ignoreIndex: pick([-100, -100, -1, classes] + ([0, between(0, classes - 1)] if classes > 1 else []))
  lseSquareScaleForZloss: 0
data: cross_entropy.with_a_counted_label(target, classes, ignoreIndex)
faults:
  ignored-counted-in-mean: precision
  mean-by-count: dispatch
  negative-label-not-ignored: special-values
  class-0-never-ignored: special-values
  label-in-16-bits: integer-width
  last-rows-missed: tail
