format: 1
op: aclnnCrossEntropySumExpAndIndexLogit
extends: aclnn
page: ops-nn/loss/cross_entropy_sum_exp_and_index_logit/docs/aclnnCrossEntropySumExpAndIndexLogit.md
header: aclnn_cross_entropy_sum_exp_and_index_logit.h
products: [950]
params:
  vocabParallelLogits:
    {in: tensor, dtypes: [FLOAT, BF16], rank: [2, 3], strided: true, dims: [rows..., vocabulary]}
  target:
    {in: tensor, dtypes: [INT32], rank: [1, 2], strided: true, shape: "vocabParallelLogits.shape[:-1]",
     values: {min: 0}}
  globalLogitsMax:
    {in: tensor, like: vocabParallelLogits, rank: [1, 2], dtype: vocabParallelLogits.dtype,
     shape: target.shape}
  vocabStartIndex: {in: int64}
  vocabEndIndex: {in: int64}
  predictedLogitsOut: &by-row {out: tensor, dtypes: [FLOAT], rank: [1, 2], shape: target.shape}
  sumExpLogitsOut: *by-row
  expLogitsOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: vocabParallelLogits.shape}
  targetOffsetOut: &places {out: tensor, dtypes: [INT32], rank: [1, 2], shape: target.shape}
  targetMaskOut: *places
let:
  words: vocabParallelLogits.shape[-1]
rules:
  range-not-empty: {holds: vocabEndIndex > vocabStartIndex, says: the range ends after it starts}
  range-is-the-shard: {holds: vocabEndIndex - vocabStartIndex == words, says: the range is as long as a row}
  start-not-negative:
    {holds: vocabStartIndex >= 0, says: the range starts at 0 or later, witness: {vocabStartIndex: -1}}
  whole-blocks: {holds: words * item_size(vocabParallelLogits) % 32 == 0, says: rows fill 32-byte blocks}
  rows-in-range:
    holds: 1 <= target.numel <= 32768
    says: there are 1 to 32K rows
    witness: {vocabParallelLogits: "[pick([0, 32769]), 16]"}
  words-in-range:
    holds: 16 <= words <= 204800
    says: a row has 16 to 200K logits
    witness: {vocabParallelLogits: "[1, pick([8, 204816])]", vocabParallelLogits.dtype: FLOAT}
  within-decimal-limits:
    holds: target.numel <= 32000 and words <= 200000
    says: the limits hold whether K is 1000 or 1024
    witness: {vocabParallelLogits: "[1, 204800]"}
errors:
  161001: ["*-null"]
  161002: [vocabParallelLogits-rank, target-shape, globalLogitsMax-shape, "range-*", target-dtype,
    vocabParallelLogits-dtype, globalLogitsMax-dtype, globalLogitsMax-same-dtype, whole-blocks, rows-in-range,
    words-in-range]
compared: [within-decimal-limits]
draw:
  block: 32 // item_size(lead.dtype)
  blocks: ceil_div(size(1, 200000), block) + pick([0, 0, 1, 2, 3])
  vocabParallelLogits: "shape(max(lead.rank, 1) - 1) + [min(max(block * blocks, 16), 200000)]"
  vocabStartIndex: words * pick([0, 1, 1, 3, 7])
  vocabEndIndex: vocabStartIndex + words
data: vocab_parallel.with_maxima(vocabParallelLogits, target, vocabStartIndex, vocabEndIndex)
independent: {"*": range(target.rank)}
kernel: >-
  vocab_parallel_kernel.sums_and_logit(vocabParallelLogits, target, globalLogitsMax, vocabStartIndex,
  vocabEndIndex)
faults:
  last-word-masked: tail
  masked-logit-kept: special-values
  difference-in-16-bits: precision
  sum-misses-last-tile: tail
oracle: >-
  vocab_parallel.sums_and_logit(vocabParallelLogits, target, globalLogitsMax, vocabStartIndex, vocabEndIndex)
example:
  args:
    vocabParallelLogits:
      shape: [4, 16]
      dtype: FLOAT
      data: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1, 1.1, 1.2, 1.3,
        1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2, 2.1, 2.2, 2.3, 2.4, 2.5, 2, 2.1, 2.2, 2.3, 2.4, 2.5, 2.6, 2.7, 2.8,
        2.9, 3, 3.1, 3.2, 3.3, 3.4, 3.5, 3, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7, 3.8, 3.9, 4, 4.1, 4.2, 4.3,
        4.4, 4.5]
    target: {shape: [4], dtype: INT32, data: [2, 5, 10, 15]}
    globalLogitsMax: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    vocabStartIndex: 0
    vocabEndIndex: 16
    predictedLogitsOut: {shape: [4], dtype: FLOAT}
    sumExpLogitsOut: {shape: [4], dtype: FLOAT}
    expLogitsOut: {shape: [4, 16], dtype: FLOAT}
    targetOffsetOut: {shape: [4], dtype: INT32}
    targetMaskOut: {shape: [4], dtype: INT32}
  result:
    predictedLogitsOut: [-0.8, -0.5, 0, 0.5]
    sumExpLogitsOut: [13.827391, 13.827391, 13.827391, 13.827391]
    expLogitsOut: [0.36787944, 0.40656966, 0.44932897, 0.49658531, 0.54881164, 0.60653066, 0.67032006,
      0.74081821, 0.81873076, 0.9048374, 1, 1.1051709, 1.2214028, 1.3498587, 1.4918247, 1.6487213, 0.36787944,
      0.40656967, 0.44932899, 0.49658528, 0.54881162, 0.60653066, 0.67032006, 0.74081826, 0.81873071,
      0.9048374, 1, 1.1051708, 1.2214028, 1.3498587, 1.4918248, 1.6487213, 0.36787944, 0.40656962, 0.44932899,
      0.49658528, 0.54881169, 0.60653066, 0.67031998, 0.74081826, 0.81873071, 0.9048375, 1, 1.1051708,
      1.2214028, 1.3498587, 1.4918248, 1.6487213, 0.36787944, 0.40656962, 0.44932899, 0.49658528, 0.54881169,
      0.60653066, 0.67031998, 0.74081826, 0.81873071, 0.9048375, 1, 1.1051708, 1.2214025, 1.3498591,
      1.4918248, 1.6487213]
    targetOffsetOut: [2, 5, 10, 15]
    targetMaskOut: [0, 0, 0, 0]
earlier:
  "9.1": {page: null}
