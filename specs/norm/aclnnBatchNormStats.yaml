format: 1
op: aclnnBatchNormStats
extends: batch_channels
page: ops-math/math/reduce_std_with_mean/docs/aclnnBatchNormStats.md
header: aclnn_batch_norm_stats.h
products: [950, a3, a2, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NC, NCL, NCHW, NCDHW]
    except: {a3 a2 910: [BF16]}
    rank: [2, 8]
    strided: true
    values: {averaged: count}
  eps: {in: double}
  mean: &statistic {out: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: [channels]}
  invstd: *statistic
rules:
  format-fits-rank:
    {holds: axes_fit_format, when: input.format != ND, says: input has one axis for each letter of its format}
  has-channels: {holds: channels > 0, says: the channel axis is not empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", input-rank, mean-rank, invstd-rank, "*-shape", has-channels]
draw:
  input: shape(lead.rank if lead.format == ND else len(lead.format))
independent: {"*": 0, input: 1}
kernel: channel_norm_kernel.statistics(input, eps)
faults:
  variance-in-one-pass: precision
  variance-unbiased: precision
  epsilon-outside-root: precision
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
oracle: norm.batch_statistics(input, eps)
example:
  args:
    input: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    eps: 1.0e-05
    mean: {shape: [3], dtype: FLOAT}
    invstd: {shape: [3], dtype: FLOAT}
  result: {mean: [2.5, 3.5, 4.5], invstd: [0.6666652, 0.6666652, 0.6666652]}
errata:
  input.formats: The column and the example say ND, and the note names a format for each rank. Both count.
earlier:
  "8.5": {products: [a3, a2]}
