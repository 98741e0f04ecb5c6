# Connectionist temporal classification of `logProbs`, [frames, samples, classes]. The operator gives the
# lengths of the targets as `lengths` under `let`.
format: 1
extends: aclnn
let:
  frames: logProbs.shape[0]
  samples: logProbs.shape[1] if logProbs.rank == 3 else 1
  classes: logProbs.shape[-1]
  longest: max([0, *lengths])
rules:
  lengths-for-each-sample:
    holds: len(inputLengths) == samples and len(lengths) == samples
    says: both lists of lengths have N items
  targets-hold-the-labels:
    holds: >-
      targets.shape == [sum(lengths)] or
      (targets.rank == 2 and targets.shape[0] == samples and targets.shape[1] >= longest)
    says: targets has a row of at least the longest length for each sample, or all labels joined
  blank-is-a-class: {holds: 0 <= blank < classes, says: "blank lies in [0, C - 1]"}
  has-a-label: {holds: classes != 1, says: there is a class beside the blank}
  has-samples: {holds: samples > 0, says: there is a sample}
  input-lengths-in-range:
    {holds: all(1 <= one <= frames for one in inputLengths), says: "each input length lies in [1, T]"}
  targets-not-empty: {holds: all(one >= 1 for one in lengths), says: each target has a label}
  targets-within-inputs:
    holds: all(length <= most for length, most in zip(lengths, inputLengths))
    says: no target is longer than its input
  lengths-dtype: {untestable: an aclIntArray holds INT64}
dims:
  rows: frames
  batch: samples
  channels: classes
  labels: longest
faults:
  blank-is-class-0: dispatch
  all-frames-taken: tail
  padding-of-targets-ignored: dispatch
  joined-targets-taken-as-padded: dispatch
  infinity-kept: special-values
