format: 1
op: aclnnFusedLinearOnlineMaxSum
extends: aclnn
page: ops-nn/matmul/fused_linear_online_max_sum/docs/aclnnFusedLinearOnlineMaxSum.md
header: aclnn_fused_linear_online_max_sum.h
products: [a3, a2]
params:
  input:
    {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true, dims: [rows, k],
     values: {summed: "input.shape[1]"}}
  weight:
    {in: tensor, like: input, dtype: input.dtype, dims: [vocabulary, k], values: {summed: "input.shape[1]"}}
  target: {in: tensor, dtypes: [INT32, INT64], rank: 1, strided: true, shape: "input.shape[:1]"}
  vocabStartIndex: {in: int64}
  vocabEndIndex: {in: int64}
  logitsMaxLocalOut: &by-row {out: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "input.shape[:1]"}
  sumExpLogitsLocalOut: *by-row
  predictedLogitsLocalOut: *by-row
  targetMaskOut:
    {out: tensor, dtypes: [UINT8], rank: 1, strided: true, shape: "[ceil_div(input.shape[0], 8)]"}
  maskedTargetOut: {out: tensor, like: target, dtype: target.dtype, shape: "input.shape[:1]"}
  vocabParallelLogitsOutOptional:
    {out: tensor, optional: true, like: input, dtype: input.dtype, shape: "[input.shape[0], weight.shape[0]]"}
rules:
  same-depth: {holds: "input.shape[1] == weight.shape[1]", says: input and weight agree on k}
  shallow: {holds: "input.shape[1] <= 65534", says: k is at most 65534, witness: {input: "[1, 65535]"}}
  some-words: {holds: "weight.shape[0] > 0", says: weight has a row}
  start-not-negative: {holds: vocabStartIndex >= 0, says: the range starts at 0 or later}
  range-not-empty: {holds: vocabEndIndex >= vocabStartIndex, says: the range does not end before it starts}
  range-within-shard:
    {holds: "vocabEndIndex < vocabStartIndex + weight.shape[0]", says: weight has a row for each of the range}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", same-depth, shallow, some-words,
    start-not-negative, range-not-empty]
draw:
  input: "[size(), size(1, 65534)]"
  weight: "[size(), input.shape[1]]"
  vocabStartIndex: weight.shape[0] * pick([0, 1, 1, 3, 7])
  vocabEndIndex: vocabStartIndex + (weight.shape[0] - 1 if chance(0.8) else between(0, weight.shape[0] - 1))
data: vocab_parallel.with_targets(weight, target, vocabStartIndex, vocabEndIndex)
kernel: vocab_parallel_kernel.linear_statistics(input, weight, target, vocabStartIndex, vocabEndIndex)
faults:
  last-word-masked: tail
  masked-logit-kept: special-values
  sum-not-rescaled: tail
  mask-padded-with-zeros: tail
  last-block-of-k-missed: tail
oracle: vocab_parallel.linear_statistics(input, weight, target, vocabStartIndex, vocabEndIndex)
example:
  args:
    input: {shape: [128, 64], dtype: FLOAT16}
    weight: {shape: [256, 64], dtype: FLOAT16}
    target: {shape: [128], dtype: INT32}
    vocabStartIndex: 0
    vocabEndIndex: 64
    logitsMaxLocalOut: &floats {shape: [128], dtype: FLOAT}
    sumExpLogitsLocalOut: *floats
    predictedLogitsLocalOut: *floats
    targetMaskOut: {shape: [16], dtype: UINT8}
    maskedTargetOut: {shape: [128], dtype: INT32}
    vocabParallelLogitsOutOptional: {shape: [128, 256], dtype: FLOAT16}
  result: {}
errata:
  targetMaskOut: The formula does not say at which end of a byte its first bit is. Either is accepted.
  vocabEndIndex: It is to be below the greatest target, which the example breaks. The cases mostly keep it.
earlier:
  "9.1":
    products: [950, a3, a2]
    deterministic: [a3, a2]
  "8.5": {products: [a3, a2]}
