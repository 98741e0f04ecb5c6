format: 1
op: aclnnTopKTopPSampleV2
extends: token_sampler
page: ops-nn/index/top_k_top_p_sample_v2/docs/aclnnTopKTopPSampleV2.md
header: aclnn_top_k_top_p_sample_v2.h
products: [950, a3, a2]
params:
  logits: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  topK: {in: tensor, dtypes: [INT32], rank: 1, strided: true}
  topP: {in: tensor, like: logits, rank: 1, dtype: logits.dtype}
  q: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true}
  minPs: {in: tensor, optional: true, like: logits, rank: 1, dtype: logits.dtype}
  eps: {in: double}
  isNeedLogits: {in: bool}
  topKGuess: {in: int64}
  ksMax: {in: int64}
  inputIsLogits: {in: bool}
  isNeedSampleResult: {in: bool}
  logitsSelectIdx: {out: tensor, dtypes: [INT64], rank: 1, strided: true, shape: "logits.shape[:1]"}
  logitsTopKPSelect: &by-token {out: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: logits.shape}
  logitsIdx: {out: tensor, like: logitsSelectIdx, rank: 2, shape: logits.shape}
  logitsSortMasked: *by-token
let:
  thresholds: "[topK, topP, minPs]"
  request: "[logits, topK, topP, q, eps, isNeedLogits, true, minPs, ksMax, inputIsLogits, isNeedSampleResult]"
rules:
  q-has-the-sizes:
    holds: q.shape == logits.shape
    when: q is not null and q.rank == logits.rank
    says: q has the sizes of logits
  q-has-the-axes: {holds: q.rank == logits.rank, when: q is not null, says: q has as many axes as logits}
  ksMax-in-range: {holds: 1 <= ksMax <= 1024, says: ksMax is 1 to 1024}
  shares-without-q: {holds: q is null, when: isNeedSampleResult, says: the shares are asked for without q}
errors:
  161001: [logits-null, topK-null, topP-null]
  161002: [logits-dtype, topK-dtype, topP-dtype, q-dtype, minPs-dtype, q-has-the-sizes,
    thresholds-for-each-row, topP-same-dtype, minPs-same-dtype]
  561002: [q-has-the-axes]
draw:
  isNeedSampleResult: chance(0.3)
  q: logits.shape if not isNeedSampleResult and chance(0.7) else null
  minPs: "logits.shape[:1] if chance(0.7) else null"
  ksMax: pick([1024, 1024, 1024, 1, 8, 50, 512])
  inputIsLogits: chance(0.7)
independent: {"*": 0}
kernel: top_p_sample_kernel.sample(request)
faults: {min-p-ignored: dispatch}
oracle: top_p_sample.sample(request)
errata:
  minPs.rank: The table says 2. Its notes and the example give it the first axis of logits alone.
  logitsIdx.rank: &by-logits The table says 1. Its notes and the example give it the shape of logits.
  logitsSortMasked.rank: *by-logits
  logitsTopKPSelect.rank: The table says 1. The constraints and the example give it the shape of logits.
  topK: The constraints speak of [batch, 1] for skipping a step, and demand one axis. A column is open.
  topP: >-
    The formulas of top-p contradict each other, and one keeps all that topKGuess found. The table of modes is
    taken, which keeps tokens until their sum reaches p. After a top-k, the one that crosses p may go.
earlier:
  "9.0":
    errors:
      561002: null
      161002: [q-has-the-axes]
    products: [a3, a2]
  "8.5": {page: null}
