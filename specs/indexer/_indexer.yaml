# The Lightning indexers and what trains them. An operator binds iq, ik and iw to its query, key and weights, and
# gives layout_q, layout_k, mask, head_counts, and in `names` the parameters behind the first nine items of `call`.
format: 1
extends: aclnn
let:
  totals_q: "null"  # running totals of the lengths
  totals_k: "null"
  from_zero: "false"
  used_q: "null"
  used_k: "null"
  residual: "null"
  table: "null"
  ratio: "1"
  call: "[iq, ik, iw, totals_q, totals_k, used_q, used_k, residual, table, from_zero, mask, ratio]"
  packed: layout_q == 'TND'
  paged: layout_k in ['PA_BSND', 'PA_BBND']
  listed_q: 0 if totals_q is null else totals_q.numel
  listed_k: 0 if totals_k is null else totals_k.numel
  batch: listed_q - int(from_zero) if packed else iq.shape[0]
  rows: iq.shape[:-2]
  heads: iq.shape[-2]
  # Where the lengths are on the device, the longest sequence has at least so many tokens.
  longest_q: ceil_div(iq.shape[0], max(batch, 1)) if packed else iq.shape[1]
  longest_k: >-
    table.shape[1] * ik.shape[1] if paged else ceil_div(ik.shape[0], max(batch, 1)) if layout_k == 'TND' else ik.shape[1]
  by_query: "rows[:-1] + [ik.shape[-2], rows[-1]]"
rules:
  query-has-layout: {holds: iq.rank == (3 if packed else 4), says: the query has an axis for each letter of its layout}
  key-has-layout:
    holds: ik.rank == (3 if layout_k == 'TND' else 4)
    says: the key has an axis for each letter of its layout
  layouts-agree: {holds: paged or layout_q == layout_k, says: "queries and keys have one layout, but for a paged cache"}
  totals-given:
    holds: (batch > 0 or not packed) and (listed_k > 0 or layout_k != 'TND')
    says: a tensor in TND has its running totals
  totals-only-when-packed:
    holds: (packed or listed_q == 0) and (layout_k == 'TND' or listed_k == 0)
    says: only a tensor in TND has running totals
  key-batch:
    holds: ik.shape[0] == batch if layout_k == 'BSND' else listed_k == listed_q
    when: layout_q == layout_k and (listed_q > 0 and listed_k > 0 or not packed)
    says: queries and keys have the same B
  same-depth: {holds: "iq.shape[-1] == ik.shape[-1]", says: queries and keys have the same D}
  depth-is-128: {holds: "iq.shape[-1] == 128", says: D is 128, witness: {fixed: "[['depth', 64]]"}}
  one-key-head:
    holds: ik.shape[-2] == 1
    says: the indexer's key has one head
    witness: {fixed: "[['key_heads', 2]]"}
  head-count:
    holds: heads in head_counts
    says: the indexer's query has a number of heads that the page lists for the product
    witness: {fixed: "[['heads', head_counts[-1] + 1]]"}
  not-empty: {holds: iq.numel > 0 and ik.numel > 0, says: queries and keys are not empty}
dims:
  batch: batch
  queries: longest_q
  keys: longest_k
  heads: heads
draw:
  fixed: "[]"
faults:
  mask-from-top-left: specialised-path
  mask-one-token-late: tail
  relu-after-the-sum: dispatch
with:
  blockTableOptional:
    let:
      table: blockTableOptional
      selected: rows + [ik.shape[-2], kept]
      # Of the key, and of its scales.
      cached: "[ik]"
    rules:
      table-when-paged:
        holds: (table is not null) == paged
        says: a paged cache has a block table, and no other key does
      table-rows:
        holds: table.shape[0] == batch and table.shape[1] > 0
        when: table is not null
        says: the block table has B rows that are not empty
      cache-has-lengths: {holds: used_k is not null, when: paged, says: a paged cache has its lengths}
      length-for-each:
        holds: all(one is null or one.shape == [batch] for one in [used_q, used_k])
        says: there is a length for each sequence
      block-size:
        holds: ik.shape[1] % 16 == 0 and ik.shape[1] <= 1024
        when: paged
        says: a block holds a multiple of 16 tokens, up to 1,024
        witness: {fixed: "[['block', pick([24, 1040])]]"}
      gaps-between-blocks:
        holds: >-
          all(one.contiguous or paged and one.strides[0] >= prod(one.shape[1:]) and
              all(size == 1 or one.strides[axis] == prod(one.shape[axis + 1:]) for axis, size in enumerate(one.shape) if
              axis)
              for one in cached)
        says: only a paged cache is not contiguous, and only along its first axis
      keeps-a-key: {holds: kept > 0, says: at least one key is kept}
      kept-count:
        holds: kept <= most_kept or kept in large_counts
        says: the number of keys to keep is one that the page lists for the product
        witness: {fixed: "[['count', most_kept + 1]]"}
    dims:
      kept: kept
    faults:
      last-key-tile-dropped: tail
      merge-loses-a-key: buffer-budget
      blocks-taken-in-order: specialised-path
      rest-filled-with-zero: tail
  cmpResidualKOptional:
    let:
      from_zero: "true"
      residual: cmpResidualKOptional
    rules:
      length-for-each:
        holds: all(one is null or one.shape == [batch] for one in [used_q, used_k, residual])
        says: there is a length and a residual for each sequence
      ratio-in-range: {holds: 1 <= ratio <= 128, says: the ratio of compression is 1 to 128}
      residual-given:
        holds: residual is not null
        when: mask == 3 and ratio > 1
        says: compressed keys under the causal mask have their residuals
      residual-only-when-needed:
        holds: mask == 3 and ratio > 1
        when: residual is not null
        says: only compressed keys under the causal mask have residuals
        witness: {fixed: "[['batch', 1]]", cmpResidualKOptional: "[1]"}
  queryIndex: &limited
    rules:
      batch-within-limit:
        holds: 1 <= batch <= most[0]
        says: B is within the page's range for the product
        witness: {fixed: "[['batch', most[0] + 1], ['queries', 1]]"}
      queries-within-limit:
        holds: longest_q <= most[1]
        says: S1 is within the page's range for the product
        witness: {fixed: "[['batch', 1], ['heads', head_counts[0]], ['queries', most[1] + 1]]"}
      keys-within-limit:
        holds: longest_k <= most[2]
        says: S2 is within the page's range for the product
        witness: {fixed: "[['batch', 1], ['queries', 1], ['keys', most[2] + 1]]"}
  dy: *limited
  attnSoftmaxL1Norm: *limited
  # The lengths are on the host.
  softmaxSum: &on_host
    let:
      listed_q: len(totals_q or [])
      listed_k: len(totals_k or [])
      lengths_q: "[end - start for start, end in zip([0] + totals_q, totals_q)] if packed else [iq.shape[1]]"
      lengths_k: "[end - start for start, end in zip([0] + totals_k, totals_k)] if packed else [ik.shape[1]]"
      longest_q: max(lengths_q)
      longest_k: max(lengths_k)
    rules:
      layouts-agree: null
      totals-rise:
        holds: min(lengths_q + lengths_k) >= least_length
        says: no sequence is shorter than the page allows
      totals-fit:
        holds: >-
          all(end <= size if slack else end == size for end, size in [[totals_q[-1], iq.shape[0]], [totals_k[-1],
          ik.shape[0]]])
        when: packed
        says: the last running totals are T1 and T2, or less where the page allows padding
      no-more-queries-than-keys:
        holds: all(queries <= keys for queries, keys in zip(lengths_q, lengths_k))
        says: no sequence has more queries than keys
      weights-dtype-fits:
        holds: iw.dtype in [FLOAT, iq.dtype]
        says: the weights are FLOAT, or have the dtype of the query
    draw:
      weights_dtype: pick([lead.dtype, FLOAT])
  softmaxSumOut: *on_host
  softmaxMax:
    let:
      iq: queryIndex
      ik: keyIndex
      iw: weights
      layout_q: layout
      layout_k: layout
      mask: sparseMode
      totals_q: actualSeqLengthsQuery
      totals_k: actualSeqLengthsKey
      least_length: "1"
      names: "['queryIndex', 'keyIndex', 'weights', 'actualSeqLengthsQuery', 'actualSeqLengthsKey']"
      attention: "[query, key, queryRope, keyRope, softmaxMax, softmaxSum, scaleValue]"
      by_head: "rows[:-1] + [key.shape[-2], rows[-1], query.shape[-2] // key.shape[-2]]"
      head_counts: "sorted([pair[1] for pair in head_pairs])"
    rules:
      same-tokens:
        holds: query.shape[:-2] == rows and key.shape[:-2] == ik.shape[:-2]
        says: the attention and the indexer have the same tokens
      same-attention-depth: {holds: "query.shape[-1] == key.shape[-1]", says: query and key have the same D}
      ropes-fit:
        holds: queryRope.shape[:-1] == query.shape[:-1] and keyRope.shape == key.shape[:-1] + queryRope.shape[-1:]
        says: the rotary parts have the tokens and heads of query and key, and one depth
      rope-is-64:
        holds: "queryRope.shape[-1] == 64"
        says: the rotary parts have 64 elements
        witness: {fixed: "[['rope', 32]]"}
      attention-head-count:
        holds: "[query.shape[-2], heads] in head_pairs or heads not in head_counts"
        says: query has a number of heads that the page allows beside the indexer's
        witness: {fixed: "[['main_heads', 16]]"}
      scale-positive: {holds: not scaleValue <= 0, says: "scaleValue is positive, as the reciprocal of a root is"}
    faults:
      rope-ignored: dispatch
      heads-not-normalised: dispatch
      loss-of-last-query: synchronisation
      relu-passes-every-gradient: dispatch
      key-gradient-overwritten: synchronisation
      scores-in-16-bits: precision
