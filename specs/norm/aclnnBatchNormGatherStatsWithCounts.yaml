format: 1
op: aclnnBatchNormGatherStatsWithCounts
extends: batch_channels
page: ops-nn/norm/sync_batch_norm_gather_stats_with_counts/docs/aclnnBatchNormGatherStatsWithCounts.md
header: aclnn_batch_norm_gather_stats_with_counts.h
products: [950, a3, a2, 910]
lead: mean
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, rank: [2, 8], strided: true}
  mean: {in: tensor, like: input, rank: 2, dims: [rows, _], values: {averaged: counts.numel}}
  invstd:  # of a variance that is not negative
    {in: tensor, like: input, rank: 2, dtype: mean.dtype, shape: mean.shape,
     values: {min: 0.05, max: eps ** -0.5 if eps > 0 else null}}
  runningMean: &running
    {inout: tensor, optional: true, like: input, rank: 1, dtype: mean.dtype, shape: [channels],
     values: {min: 0, nonzero: true}}
  runningVar: *running
  momentum: {in: double}
  eps: {in: double}
  counts: {in: tensor, like: input, rank: 1, shape: "mean.shape[:1]"}
  meanAll: &joined
    {out: tensor, like: input, rank: 1, dtype: mean.dtype, shape: [channels], format: input.format}
  invstdAll: *joined
rules:
  mean-for-each-channel: {holds: "mean.shape[1] == channels", says: the second axis of mean is of channels}
  running-for-each-channel:
    holds: all(one is null or one.numel == channels for one in [runningMean, runningVar])
    says: each running statistic has C elements
  not-empty: {holds: input.numel > 0 and mean.numel > 0, says: no tensor is empty}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", input-rank, mean-rank, invstd-rank, counts-rank, counts-shape, invstd-shape,
     mean-for-each-channel, running-for-each-channel, meanAll-shape, invstdAll-shape]
compared: ["*-same-dtype"]
draw:
  input: "[between(1, 3), mean.shape[1]] + [pick([1, 1, 2]) for axis in range(between(0, 6))]"
  momentum: pick([0.1, 0.1, 0.01, 0.9, 0.25, 0, 1])
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1])
dims: {batch: null, columns: null}
data: batch_statistics.whole_counts('counts', counts)
independent: {"*": -1, input: 1, counts: "[]"}
kernel: channel_norm_kernel.from_moments(mean, invstd, counts, runningMean, runningVar, momentum, eps)
faults:
  devices-weigh-alike: dispatch
  spread-of-means-left-out: precision
  epsilon-added-again: precision
  epsilon-outside-root: precision
  momentum-weighs-the-past: dispatch
  last-rows-missed: tail
oracle: >-
  batch_statistics.from_moments(mean, invstd, counts, runningMean, runningVar, momentum, eps,
                                promote(mean, invstd))
example:
  args:
    input: {shape: [2, 4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    mean: {shape: [4, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    invstd: {shape: [4, 4], dtype: FLOAT, data: [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4]}
    runningMean: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    runningVar: {shape: [4], dtype: FLOAT, data: [5, 6, 7, 8]}
    momentum: 0.01
    eps: 0.0001
    counts: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    meanAll: {shape: [4], dtype: FLOAT}
    invstdAll: {shape: [4], dtype: FLOAT}
  result:
    runningMean: [1.07, 2.07, 3.07, 4.07]
    runningVar: [5.130091, 6.120091, 7.110091, 8.100091]
    meanAll: [8, 9, 10, 11]
    invstdAll: [0.2483881, 0.2483881, 0.2483881, 0.2483881]
errata:
  dtypes: The page does not say that the statistics may differ in dtype. Such calls are open.
  runningMean: The table lists the running statistics as inputs, but the formulas update them.
  runningVar: The formula has the variance, which PyTorch divides by n - 1 here. Either divisor passes.
  example: It has eight elements for a mean of sixteen. Here they count on to 15.
earlier:
  "9.0":
    errors: {161002: [input-format, mean-format, invstd-format, counts-format]}
    errata: {formula: It updates the running variance by the mean. Later pages have the variance.}
    products: [a3, a2, 910]
  "8.5": {products: [a3, a2]}
