# The operators that split an indexer's work among the cores. An operator gives layout_q, layout_k, longest, and as
# `lengths` its five tensors, whose `names` it also lists.
format: 1
extends: aclnn
let:
  counts: "[0 if one is null else one.numel for one in lengths]"  # an empty tensor stands for none
  layouts: "[layout_q, layout_k]"
  batch: counts[0] - 1 if layout_q == 'TND' else counts[2] or batchSize
  queries: "[lengths[0] if layout_q == 'TND' else null, lengths[2], batch * longest[0]]"
rules:
  head-count: {holds: numHeadsQ in head_counts, says: numHeadsQ is one that the page lists for the product}
  ratio-in-range: {holds: 1 <= cmpRatio <= 128, says: cmpRatio is 1 to 128}
  batch-not-negative: {holds: batchSize >= 0, says: batchSize is not negative}
  longest-in-range: {holds: min(longest) >= unknown, says: neither longest length is below the page's least}
  batch-given: {holds: batch != 0, when: layout_q == 'BSND', says: a call in BSND tells its B}
  longest-given:
    holds: all(length > 0 or length < unknown for layout, length in zip(layouts, longest) if layout == 'BSND')
    says: a tensor in BSND has its S as the longest length
  layouts-agree:
    holds: layout_q == layout_k or layout_k == 'PA_BBND'
    says: queries and keys have one layout, but for a paged cache
  totals-given:
    holds: all(count > 1 for layout, count in zip(layouts, counts) if layout == 'TND')
    says: a tensor in TND has its running totals
  totals-only-when-packed:
    holds: all(count == 0 for layout, count in zip(layouts, counts) if layout != 'TND')
    says: only a tensor in TND has running totals
  one-batch:
    holds: >-
      counts[1] in [0, batch + 1] and all(count in [0, batch] for count in counts[2:]) and (batchSize <= 0 or batchSize
      == batch)
    when: batch > 0
    says: the running totals have B + 1 elements and the other tensors B, and batchSize is B or 0
  residual-given:
    holds: counts[4] > 0
    when: maskMode == 3 and 1 < cmpRatio <= 128
    says: compressed keys under the causal mask have their residuals
dims:
  batch: batch
  queries: max(longest[0], 0)
  keys: max(longest[1], 0)
draw:
  numHeadsQ: pick([head_counts[0], head_counts[-1], pick(head_counts)])
data: indexer_data.for_metadata(lengths, names, longest, cmpRatio)
with:
  topk:
    rules:
      kept-count:
        holds: 1 <= topk <= most_kept or topk in large_counts
        says: topk is one that the page lists for the product
        witness: {topk: 8193}
    draw:
      topk: pick(large_counts + ([between(1, most_kept)] if most_kept else []))
  sequsedKOptional:
    rules:
      cache-has-lengths: {holds: "counts[3] > 0", when: layout_k == 'PA_BBND', says: a paged cache has its lengths}
