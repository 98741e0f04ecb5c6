# A query and a key that share their tables. A spec says under `let` what its product has: the `style` of
# rotation, whether it takes `any_size`, and whether the tables may be `shorter` than a head.
format: 1
extends: aclnn
params:
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {values: {min: -4, max: 4}}
  sin: {values: {min: -4, max: 4}}
let:
  head_axis: 1 if layout == 3 else -2
  batch_axis: 1 if layout == 2 else 0
  head_size: queryRef.shape[-1]
  rotary_size: cos.shape[-1]
  token_sizes: removed(queryRef.shape, head_axis)[:-1]
  table_sizes: removed(cos.shape, head_axis)[:-1]
  is_laid_out: layout in [1, 2, 3, 4] and all(x.rank == (3 if layout == 4 else 4) for x in [queryRef, keyRef, cos])
  head_sizes: "[64, 128]"
  # The page's formula for the buffer, turned round. It does not give the buffer's size, of which this is a
  # little less than the least.
  most_heads: >-
    (190 * 1024 // rotary_size - 4 * item_size(cos) - (8 if cos.dtype == BF16 else 0))
    // (10 if cos.dtype == FLOAT16 else 20)
rules:
  rank-of-layout:
    holds: is_laid_out
    when: layout in [1, 2, 3, 4]
    says: the tensors have 3 axes in TND, and else 4
  layout-of-product:
    holds: layout not in [2, 3]
    products: [a3, a2, 310p]
    says: layout is BSND or TND
  key-matches-query:
    holds: removed(keyRef.shape, head_axis) == removed(queryRef.shape, head_axis)
    when: is_laid_out
    says: keyRef has the shape of queryRef, but for N
  table-matches-tokens:
    holds: all(own == wanted or (own == 1 and product == '950') for own, wanted in zip(table_sizes, token_sizes))
    when: is_laid_out
    says: cos has the B and S, or the T, of queryRef; on 950 they at least broadcast
  table-has-one-head: {holds: "cos.shape[head_axis] == 1", when: is_laid_out, says: the N of cos is 1}
  table-within-head:
    holds: rotary_size == head_size or (shorter and rotary_size < head_size)
    says: cos has the D of queryRef, or less where the page allows that
  head-size-listed:
    holds: any_size or (head_size in head_sizes and rotary_size in head_sizes)
    says: each D is 64 or 128
  not-empty:
    holds: any_size or (queryRef.numel > 0 and keyRef.numel > 0 and cos.numel > 0)
    says: no tensor is empty
  token-fits-the-buffer:
    holds: queryRef.shape[head_axis] + keyRef.shape[head_axis] <= most_heads
    when: is_laid_out and rotary_size > 0
    products: [a3, a2, 310p]
    says: the heads of one token fit the unified buffer, by the page's formula
    witness: {query_heads: 600}
dims:
  batch: "queryRef.shape[batch_axis] if layout != 4 else null"
  length: "token_sizes[0 if layout == 2 else -1]"
  query_heads: queryRef.shape[head_axis]
  key_heads: keyRef.shape[head_axis]
draw:
  layout: 4 if lead.rank == 3 else pick([1, 2, 3]) if any_size else 1
  step: 4 if style == 'quarter' else 2
  drawn_size: >-
    step * size(pick([1, 1, 1, 64 // step, 128 // step]), 1024 // step) if any_size else pick(head_sizes)
  drawn_rotary: >-
    drawn_size if not shorter or chance(0.6) else
    step * between(1, drawn_size // step) if any_size else head_sizes[0]
  batch: size()
  length: size()
  tokens: "[length] if layout == 4 else [length, batch] if layout == 2 else [batch, length]"
  shared: replaced(tokens, batch_axis, 1) if any_size and layout != 4 and chance(0.4) else tokens
  heads_at: 1 if layout == 3 else len(tokens)
  query_heads: size(1, null if product == '950' else most_heads - 1)
  key_heads: size(1, null if product == '950' else max(most_heads - query_heads, 1))
  queryRef: inserted(tokens, heads_at, query_heads) + [drawn_size]
  keyRef: inserted(tokens, heads_at, key_heads) + [drawn_size]
  cos: inserted(shared, heads_at, 1) + [drawn_rotary]
  cos.dtype: lead.dtype
faults:
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-table-of-first-batch: specialised-path
  rotary-last-tile-keeps-table: tail
  rotary-key-has-heads-of-query: specialised-path
  rotary-end-of-head-rotated: specialised-path
  rotary-rest-of-head-cleared: tail
  rotary-rest-of-head-through-float16: precision
allows:
  single-element: {says: a head holds at least a pair}
  crash-on-one-element: {says: a head holds at least a pair}
  tail-unwritten input-tail-unread row-one-past-256-bytes column-path:
    {says: D is 64 or 128, products: [a3, a2, 310p]}
  "zeros-if-*head_size-past-300 plane-above-32768": {says: D is 64 or 128, products: [a3, a2, 310p]}
  copy-above-65535-bytes: {says: D is at most 1024}
  zeros-if-query_heads-key_heads-past-300:
    {says: a token's heads must fit the buffer, products: [a3, a2, 310p]}
