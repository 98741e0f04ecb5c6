# RingAttentionUpdate: two results of FlashAttentionScore, merged by their statistics.
format: 1
extends: aclnn
params:
  # Their elements follow rules, so no view of them may overlap itself.
  prevSoftmaxMax: {values: {duplicates: false}}
  prevSoftmaxSum: {values: {duplicates: false}}
  curSoftmaxMax: {values: {duplicates: false}}
  curSoftmaxSum: {values: {duplicates: false}}
let:
  packed: inputLayoutOptional == 'TND'
  heads: prevSoftmaxMax.shape[1]
  head_size: prevAttnOut.shape[2] // (1 if packed else heads)
  call: >-
    [[prevAttnOut, curAttnOut], [prevSoftmaxMax, curSoftmaxMax], [prevSoftmaxSum, curSoftmaxSum],
    actualSeqQlenOptional if packed else null, orders if packed else ['BNS']]
rules:
  prevSoftmaxMax-rank-max: {witness: {prevSoftmaxMax: "[1, 1, 1, 1, 8]"}}
  not-empty: {holds: prevAttnOut.numel > 0 and prevSoftmaxMax.numel > 0, says: no tensor is empty}
  statistics-shape:
    holds: >-
      prevSoftmaxMax.shape == prevAttnOut.shape[:2] + [8] if packed
      else prevSoftmaxMax.shape == [prevAttnOut.shape[1], heads, prevAttnOut.shape[0], 8]
      and prevAttnOut.shape[2] % heads == 0
    when: inputLayoutOptional in ['SBH', 'TND']
    says: the statistics have 8 lanes for each head of each query
  lengths-given:
    holds: >-
      actualSeqQlenOptional is not null and actualSeqQlenOptional.rank == 1
      and 2 <= actualSeqQlenOptional.numel <= prevAttnOut.shape[0] + 1
    when: packed
    says: packed sequences have their running sums, from 0
  packed-sizes:
    holds: heads <= 256 and head_size <= 768 and head_size % 64 == 0
    when: packed
    products: [a3, a2]
    says: packed sequences have at most 256 heads, and a D that is a multiple of 64 up to 768
  format-with-lengths:
    holds: all(one.format == ND for pair in call[:3] for one in pair)
    when: actualSeqQlenOptional is not null
    says: beside actualSeqQlenOptional, the inputs are ND
dims:
  tokens: prevAttnOut.shape[0]
  batch: null if packed else prevAttnOut.shape[1]
  heads: heads
  head_size: head_size
draw:
  s: size(1)
  b: size(1)
  n: size(1, 256 if packed and product != '950' else null)
  d: ceil_div(size(1, 768), 64) * 64 if packed and product != '950' else size(1)
  prevAttnOut: "[s, n, d] if packed else [s, b, n * d]"
  prevSoftmaxMax: "[s, n, 8] if packed else [b, n, s, 8]"
  actualSeqQlenOptional: "[between(1, min(s, 6)) + 1] if packed else null"
data: attention_update.telling_statistics(call)
faults:
  maximum-of-current-part: special-values
  totals-not-rescaled: precision
  shares-in-16-bits: precision
  total-in-first-lane-only: stale-state
