format: 1
op: aclnnTopKTopPSample
extends: token_sampler
page: ops-nn/index/top_k_top_p_sample/docs/aclnnTopKTopPSample.md
header: aclnn_top_k_top_p_sample.h
products: [a3, a2]
params:
  logits: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true}
  topK: {in: tensor, dtypes: [INT32], rank: 1, strided: true}
  topP: {in: tensor, like: logits, rank: 1, dtype: logits.dtype}
  q: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true, shape: logits.shape}
  eps: {in: double}
  isNeedLogits: {in: bool}
  topKGuess: {in: int64}
  logitsSelectIdx: {out: tensor, dtypes: [INT64], rank: 1, strided: true, shape: "logits.shape[:1]"}
  logitsTopKPSelect: {out: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: logits.shape}
let:
  thresholds: "[topK, topP]"
  request: "[logits, topK, topP, q, eps, isNeedLogits]"
errors:
  161001: [logits-null, topK-null, topP-null]
  161002: [logits-dtype, topK-dtype, topP-dtype, q-dtype, q-shape, thresholds-for-each-row, topP-same-dtype]
independent: {"*": 0}
kernel: top_p_sample_kernel.sample(request)
oracle: top_p_sample.sample(request)
errata:
  logitsTopKPSelect.rank: The table says 1. The constraints and the example give it the shape of logits.
  filtered: The last formula places only the sorted logits. All that are filtered are taken to be -inf.
  topK: The constraints speak of [batch, 1] for skipping a step, and demand one axis. A column is open.
  topP: >-
    The formulas of top-p contradict each other, and one keeps all that topKGuess found. The table of modes is
    taken, which keeps tokens until their sum reaches p.
