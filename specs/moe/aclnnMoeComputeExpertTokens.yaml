format: 1
op: aclnnMoeComputeExpertTokens
extends: aclnn
page: ops-transformer/moe/moe_compute_expert_tokens/docs/aclnnMoeComputeExpertTokens.md
header: aclnn_moe_compute_expert_tokens.h
products: [950, a3, a2]
params:
  sortedExperts: {in: tensor, dtypes: [INT32], rank: 1, strided: true, dims: [slots], values: {index_below: numExperts}}
  numExperts: {in: int64}
  out: {out: tensor, dtypes: [INT32], rank: 1, shape: "[numExperts]", dims: [experts]}
rules:
  experts-in-range: {holds: 0 < numExperts <= 2048, says: "numExperts lies between 1 and 2,048"}
  few-enough-slots:
    holds: sortedExperts.numel < 16777216
    says: sortedExperts has fewer than 2^24 elements
    witness: {sortedExperts: "[16777216]"}
  not-empty: {holds: sortedExperts.numel > 0, says: "sortedExperts is not empty, of which the page says nothing"}
errors:
  161001: [sortedExperts-null]
  161002: [sortedExperts-dtype, sortedExperts-format]
  561002: ["*-rank"]
draw:
  sortedExperts: "[size(1, 16777215)]"
  numExperts: size(1, 2048)
data: moe_dispatch.sorted_experts(sortedExperts, numExperts)
oracle: moe_dispatch.ends_of_experts(sortedExperts, numExperts)
kernel: moe_dispatch_kernel.ends_of_experts(sortedExperts, numExperts)
faults:
  counts-in-16-bit-floats: precision
  empty-expert-skipped-in-the-counts: degenerate-shape
  cumulative-counts-exclusive: specialised-path
  cumulative-count-of-an-empty-expert-zero: degenerate-shape
example:
  args:
    sortedExperts: {shape: [6], dtype: INT32, data: [0, 0, 1, 1, 2, 2]}
    numExperts: 3
    out: {shape: [3], dtype: INT32}
  result: {out: [2, 4, 6]}
errata:
  out: >-
    The page asks for the place of an expert's last row, and does not say where places start. They start at 1, so
    that the result is the cumulative count of MoeInitRoutingV2, which an empty expert has too.
earlier:
  "8.5": {products: [a3, a2]}
