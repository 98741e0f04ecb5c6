format: 1
op: aclnnSyncBatchNormGatherStats
extends: aclnn
page: ops-nn/norm/sync_batch_norm_gather_stats/docs/aclnnSyncBatchNormGatherStats.md
header: aclnn_sync_batch_norm_gather_stats.h
products: [950, a3, a2]
params:
  totalSum:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {a3 a2: [BF16]}, rank: 2, strided: true,
     dims: [rows, channels], values: {duplicates: true}}  # no view overlaps, so that the sums fit each other
  totalSquareSum:
    {in: tensor, like: totalSum, dtype: totalSum.dtype, shape: totalSum.shape, values: {duplicates: true}}
  sampleCount:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: 1, strided: true, shape: "totalSum.shape[:1]"}
  mean: {inout: tensor, like: totalSum, rank: 1, dtype: totalSum.dtype, shape: channels}
  variance:
    {inout: tensor, like: totalSum, rank: 1, dtype: totalSum.dtype, shape: channels, values: {min: 0}}
  momentum: {in: float}
  eps: {in: float}
  batchMean: {out: tensor, like: totalSum, rank: 1, shape: channels}
  batchInvstd: {out: tensor, like: totalSum, rank: 1, dtype: batchMean.dtype, shape: channels}
let:
  channels: totalSum.shape[1:]
rules:
  has-devices: {holds: "totalSum.shape[0] > 0", says: the first axis of totalSum is not empty}
  has-channels: {holds: "totalSum.shape[1] > 0", says: the results are not empty}
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-same-dtype", "*-rank", totalSquareSum-shape, sampleCount-shape, mean-shape, variance-shape,
     has-devices]
draw:
  momentum: pick([0.1, 0.1, 0.01, 0.9, 0.25, 0, 1])
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
data: batch_statistics.consistent_sums(totalSum, totalSquareSum, sampleCount)
independent: {"*": -1, sampleCount: "[]"}
kernel: channel_norm_kernel.from_sums(totalSum, totalSquareSum, sampleCount, mean, variance, momentum, eps)
faults:
  first-count-for-all: specialised-path
  running-variance-biased: precision
  momentum-weighs-the-past: dispatch
  epsilon-outside-root: precision
  last-rows-missed: tail
oracle: batch_statistics.from_sums(totalSum, totalSquareSum, sampleCount, mean, variance, momentum, eps)
example:
  args:
    totalSum: {shape: [1, 2], dtype: FLOAT, data: [300, 400]}
    totalSquareSum: {shape: [1, 2], dtype: FLOAT, data: [300, 400]}
    sampleCount: {shape: [1], dtype: INT32, data: [400]}
    mean: {shape: [2], dtype: FLOAT, data: [400, 400]}
    variance: {shape: [2], dtype: FLOAT, data: [400, 400]}
    momentum: 0.1
    eps: 1.0e-05
    batchMean: {shape: [2], dtype: FLOAT}
    batchInvstd: {shape: [2], dtype: FLOAT}
  result:
    batchMean: [0.75, 1]
    batchInvstd: [2.309339, 316.2278]
    mean: [360.075, 360.1]
    variance: [360.0188, 360]
errata:
  mean: The table lists mean and variance as inputs, but the formulas update them.
  empty: The table lets mean and variance be empty, but not the results of the same length. That is open.
earlier:
  "9.0":
    open: [totalSquareSum-same-dtype, mean-same-dtype, variance-same-dtype, batchInvstd-same-dtype]
    compared: ["*-same-dtype"]
    errors:
      161002: [totalSum-format, totalSquareSum-format, sampleCount-format, mean-format, variance-format]
  "8.5": {products: [a3, a2]}
