format: 1
op: aclnnApplyTopKTopP
extends: aclnn
page: ops-nn/index/apply_top_k_top_p_with_sorted/docs/aclnnApplyTopKTopP.md
header: aclnn_apply_top_k_top_p.h
products: [950, a3, a2]
params:
  logits: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 2, strided: true, dims: [rows, vocabulary]}
  p: {in: tensor, optional: true, like: logits, rank: 1, dtype: logits.dtype, shape: "logits.shape[:1]"}
  k: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true, shape: "logits.shape[:1]"}
  out: {out: tensor, like: logits, dtype: logits.dtype, shape: logits.shape}
let:
  most_k: "null"  # any k is allowed, and one outside the row filters nothing
rules:
  some-threshold:
    holds: p is not null or k is not null
    says: p and k are not both null
    witness: {p: "null", k: "null"}
  not-empty: {holds: logits.numel > 0, says: "logits is not empty, of which the page says nothing"}
errors:
  161001: [logits-null, out-null, some-threshold]
  161002: ["*-dtype", p-same-dtype, out-same-dtype, p-shape, k-shape, out-shape]
data: top_p.telling_inputs(logits, p, k, most_k)
independent: 0
oracle: top_p.apply(logits, p, k, most_k)
kernel: top_p_kernel.apply(logits, p, k)
faults:
  unstable-sort: special-values
  ties-with-the-kth-dropped: special-values
  k-off-by-one: tail
  k-of-zero-keeps-one: degenerate-shape
  k-ends-at-1024: specialised-path
  shares-from-before-top-k: specialised-path
  crossing-logit-dropped: tail
  greatest-logit-not-spared: special-values
  carry-of-one-tile-only: buffer-budget
  sums-in-16-bits: precision
  thresholds-of-the-first-round: tail
  filled-with-the-least-number: special-values
  order-restored-by-gathering: specialised-path
example:
  args:
    logits: {shape: [3, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    p: {shape: [3], dtype: FLOAT, data: [0.2, 0.4, 0.6]}
    k: {shape: [3], dtype: INT32, data: [1, 2, 3]}
    out: {shape: [3, 4], dtype: FLOAT}
  result: {out: [-inf, -inf, -inf, 4, -inf, -inf, -inf, 8, -inf, -inf, -inf, 12]}
errata:
  out: The last formula gathers by sortedIndices. The words restore the original order, which is to scatter.
earlier:
  "9.1": {let: {most_k: "logits.shape[1]"}}
  "8.5": {products: [a3, a2], let: {most_k: "min(logits.shape[1], 1024)"}}
