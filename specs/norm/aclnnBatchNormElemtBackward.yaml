format: 1
op: aclnnBatchNormElemtBackward
extends: batch_channels
page: ops-nn/norm/sync_batch_norm_backward_elemt/docs/aclnnBatchNormElemtBackward.md
header: aclnn_batch_norm_elemt_backward.h
products: [950, a3, a2, 910]
lead: input
params:
  gradOut: {in: tensor, like: input, shape: input.shape}
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, rank: [2, 8], strided: true}
  mean: {in: tensor, like: input, rank: 1, shape: [channels]}
  invstd: {in: tensor, like: input, rank: 1, dtype: mean.dtype, shape: [channels], values: {min: 0}}
  weight: {in: tensor, optional: true, like: input, rank: 1, shape: [channels]}
  sumDy: &sum {in: tensor, like: input, rank: 1, dtype: mean.dtype, shape: [channels]}
  sumDyXmu: *sum
  counter: {in: tensor, dtypes: [INT32, FLOAT16, FLOAT], rank: [1, 8], strided: true}
  gradInput: {out: tensor, like: input, shape: input.shape}
rules:
  has-channels: {holds: channels > 0, says: the channel axis is not empty}
  has-a-count: {holds: counter.numel > 0, when: input.numel > 0, says: counter is not empty unless input is}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", gradOut-format, input-format, gradInput-format, input-rank, gradOut-rank-max,
     gradInput-rank-max, counter-rank-max, has-channels, "*-shape"]
compared: [counter-rank-min, "*-same-dtype"]
draw:
  devices: pick([1, 1, 2, 3, 8, size(1, 1024)])
  counter: "[devices] + [1] * pick([0, 0, 0, between(1, 7)])"
data: batch_statistics.whole_counts('counter', counter)
independent: {gradOut: 0, input: 0, gradInput: 0}
kernel: channel_norm_kernel.batch_from_sums(gradOut, input, mean, invstd, weight, [sumDy, sumDyXmu], counter)
faults:
  mean-term-left-out: precision
  variance-term-left-out: precision
  first-count-for-all: specialised-path
oracle: >-
  channel_norm_backward.batch_from_sums(gradOut, input, mean, invstd, weight, [sumDy, sumDyXmu], counter)
example:
  args:
    gradOut: {shape: [1, 2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    input: {shape: [1, 2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    mean: {shape: [2], dtype: FLOAT, data: [0, 0]}
    invstd: {shape: [2], dtype: FLOAT, data: [1, 1]}
    weight: {shape: [2], dtype: FLOAT, data: [1, 1]}
    sumDy: {shape: [2], dtype: FLOAT, data: [0, 0]}
    sumDyXmu: {shape: [2], dtype: FLOAT, data: [1, 1]}
    counter: {shape: [2], dtype: FLOAT, data: [5, 5]}
    gradInput: {shape: [1, 2, 4], dtype: FLOAT}
  result: {gradInput: [0, 0.9, 1.8, 2.7, 3.6, 4.5, 5.4, 6.3]}
errata:
  dtypes: The page does not say that the statistics may differ in dtype. Such calls are open.
  counter: >-
    The formula divides by it, whatever its shape. Its elements are the counts of the devices, and are added
    up as in PyTorch. Where it has the shape [C], as in the example, a count for each channel passes too.
  sumDy: The table calls both sums averages. The formula, which counts here, divides them by the count.
earlier:
  "8.5": {products: [a3, a2]}
