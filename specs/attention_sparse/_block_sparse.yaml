# Attention by blocks of queries and keys, with lengths on the host that are no running sums.
format: 1
extends: aclnn
let:
  layout: qInputLayout
  is_packed: layout == 'TND'
  given_queries: actualSeqLengthsOptional
  given_keys: actualSeqLengthsKvOptional
  given_block: blockShapeOptional
  block: "[128, 128] if given_block is null else given_block[:2]"
  n_axis: 2 if layout == 'BSND' else 1
  s_axis: 3 - n_axis
  heads: query.shape[n_axis]
  key_heads: key.shape[n_axis]
  batch: len(given_queries) if is_packed else query.shape[0]
  queries: max(given_queries) if is_packed else query.shape[s_axis]
  keys: max(given_keys) if is_packed else key.shape[s_axis]
  query_lengths: "[queries for _ in range(batch)] if given_queries is null else given_queries"
  key_lengths: "[keys for _ in range(batch)] if given_keys is null else given_keys"
  query_blocks: ceil_div(queries, block[0])
  key_blocks: ceil_div(keys, block[1])
  mask_shape: "[batch, heads, query_blocks, key_blocks]"
rules:
  same-layout: {holds: qInputLayout == kvInputLayout, says: qInputLayout and kvInputLayout are the same}
  operands-have-layout:
    holds: query.rank == len(layout) and key.rank == len(layout)
    when: layout in ['TND', 'BNSD', 'BSND']
    says: query and key have an axis for each letter of the layout
  key-fits-query:
    holds: key.shape[-1] == query.shape[-1] and (is_packed or key.shape[0] == batch)
    says: key has the B and the D of query
  key-has-heads: {holds: key_heads == numKeyValueHeads, says: the N of key is numKeyValueHeads}
  heads-in-groups: {holds: key_heads > 0 and heads % key_heads == 0, says: the N of key divides that of query}
  not-empty: {holds: query.numel > 0 and key.numel > 0, says: query and key are not empty}
  query-lengths-given:
    holds: given_queries is not null
    when: is_packed
    says: packed queries come with their lengths
  key-lengths-given:
    holds: given_keys is not null
    when: kvInputLayout == 'TND'
    says: packed keys come with their lengths
  length-for-each:
    holds: batch > 0 and all(one is null or len(one) == batch for one in [given_queries, given_keys])
    says: each list of lengths has B elements
  lengths-fit:
    holds: >-
      all(one is null or (min(one) > 0 and (sum(one) == whole.shape[0] if is_packed else max(one) <= whole.shape[s_axis]))
      for one, whole in [[given_queries, query], [given_keys, key]])
    says: the lengths are positive, and add up to T or are at most S
  longest-has-all-blocks:
    holds: >-
      all(one is null or ceil_div(max(one), size) >= count
      for one, size, count in zip([given_queries, given_keys], block, [query_blocks, key_blocks]))
    says: the longest sequence has as many blocks as S, since the page counts them by a maximum that may be either
    witness: {fixed: "[['keys', 600], ['batch', 1]]", actualSeqLengthsKvOptional: "[1]", layouts: "['BNSD']"}
  block-is-positive:
    holds: len(given_block) >= 2 and min(block) > 0
    when: given_block is not null
    says: the shape of a block has two elements at least, and they are positive
  block-is-a-pair:
    holds: len(given_block) <= 2
    when: given_block is not null
    says: the shape of a block has no further elements, to which the page gives no meaning
  scale-positive: {holds: not scaleValue <= 0, says: "scaleValue is positive, as the reciprocal of a root is"}
dims:
  batch: batch
  heads: key_heads
  queries: queries
  keys: keys
draw:
  fixed: "[]"  # sizes that a witness takes past their limits
  layouts: "['TND'] if lead.rank == 3 else ['BNSD']"
with:
  selectIdx:
    params:  # a broadcast view would repeat their entries
      selectIdx: {values: {duplicates: false}}
      selectNumIdx: {values: {duplicates: false}}
  value:  # attention itself
    let:
      selection: blockSparseMaskOptional
      counts: "null"
      scales: "[]"
      call: >-
        [query, key, value, selection, counts, block, query_lengths, key_lengths, layout, scaleValue, precision,
        attentionOut.dtype, scales]
    rules:
      no-attention-mask:
        holds: attenMaskOptional is null
        says: attenMaskOptional is null
        witness: {attenMaskOptional: "[2, 2]"}
      no-mask-type: {holds: maskType == 0, says: maskType is 0}
    untestable: {attenMaskOptional-*: no valid call has this tensor to change}
    draw: {attenMaskOptional: "null", maskType: "0"}
    faults:
      selection-ignored: dispatch
      blocks-of-first-sequence: specialised-path
      blocks-of-first-queries: specialised-path
      mask-of-first-head: specialised-path
      blocks-always-128: specialised-path
      short-block-dropped: tail
      mask-ignored-on-last-tile: tail
      scale-from-head-size: dispatch
  preTokens:
    rules:
      mask-given: {holds: blockSparseMaskOptional is not null, says: blockSparseMaskOptional is given}
      block-is-positive: {when: given_block is not null and blockSparseMaskOptional is not null}
      no-window:
        holds: preTokens == 2147483647 and nextTokens == 2147483647
        says: preTokens and nextTokens are 2147483647
    compared: [mask-given]
    draw: {preTokens: "2147483647", nextTokens: "2147483647", blockSparseMaskOptional: mask_shape}
  innerPrecise:  # forward
    let: {precision: innerPrecise, gives_lse: "false"}
    rules:
      no-block-table:
        holds: blockTableOptional is null
        says: blockTableOptional is null
        witness: {blockTableOptional: "[1, 1]"}
      float16-softmax-of-float16:
        holds: query.dtype == FLOAT16
        when: innerPrecise == 1
        says: innerPrecise is 1 only for FLOAT16
        products: [a3, a2]
    untestable: {blockTableOptional-*: no valid call has this tensor to change}
    dims: {group: heads // key_heads}
    draw:
      blockTableOptional: "null"
      innerPrecise: 4 if product == '950' else pick([0, 0, 1]) if lead.dtype == FLOAT16 else 0
    data: block_sparse_data.forward(call)
    faults:
      softmax-not-rescaled: tail
      output-not-rescaled: tail
      heads-share-keys-in-turn: specialised-path
      scores-in-16-bits: precision
      maximum-not-taken-off: special-values
  softmaxLseFlag:  # the versions of BlockSparseAttention
    let:
      gives_lse: softmaxLseFlag == 1
      block_step: 16 if product == '950' else 128
    rules:
      head-size: {holds: "query.shape[-1] in [64, 128]", says: D is 64 or 128, witness: {head_size: "96"}}
      block-width:
        holds: block[1] % block_step == 0
        says: blockShapeY is a multiple of 128, or of 16 where the page allows that on 950
      lengths-together:
        holds: (given_queries is null) == (given_keys is null)
        says: both lists of lengths are given, or neither
      precision-of-product:
        holds: (innerPrecise == 4) == (product == '950')
        when: innerPrecise in [0, 1, 4]
        says: innerPrecise is 4 on 950, and 0 or 1 elsewhere
      not-paged: {holds: blockSize == 0, says: blockSize is 0}
      lse-given:
        holds: softmaxLseOptional is not null
        when: gives_lse
        says: softmaxLseOptional is given if softmaxLseFlag is 1
    draw:
      head_size: pick([64, 128])
      layouts: "['TND'] if lead.rank == 3 else ['BNSD', 'BSND']"
      blockShapeOptional: maybe([pick([1, 3, 16, 50, 64, 128, 128, 200]), block_step * pick([1, 1, 2, 3])])
      blockSize: "0"
      softmaxLseOptional: "replaced(query.shape, -1, 1) if softmaxLseFlag == 1 else null"
    sample: block_sparse_data.draw(layouts, head_size, block, null, 'optional', fixed)
    faults:
      log-sum-exp-without-maximum: dispatch
      log-sum-exp-in-other-order: specialised-path
  qDequantScaleOptional:
    let:
      is_float8: query.dtype == FLOAT8_E4M3FN
      scales: "[qDequantScaleOptional, kDequantScaleOptional, vDequantScaleOptional] if is_float8 else []"
      query_scale_shape: "[batch, heads, query_blocks, 1]"
      key_scale_shape: "[batch, key_heads, key_blocks, 1]"
    rules:
      block-is-positive: {witness: {blockShapeOptional: "[0, 128]", blockSparseMaskOptional: "[1, 1, 1, 1]"}}
      scales-with-float8:
        holds: >-
          all((one is not null) == is_float8
          for one in [qDequantScaleOptional, kDequantScaleOptional, vDequantScaleOptional])
        says: the three scales are given with FLOAT8 inputs, and only then
      block-with-float8:
        holds: given_block is not null
        when: is_float8
        products: ["950"]
        says: blockShapeOptional is given with FLOAT8 inputs
        witness:
          blockShapeOptional: "null"
          query.dtype: FLOAT8_E4M3FN
    draw:
      qDequantScaleOptional: query_scale_shape if dtype_of('query') == FLOAT8_E4M3FN else null
      kDequantScaleOptional: key_scale_shape if dtype_of('query') == FLOAT8_E4M3FN else null
      vDequantScaleOptional: key_scale_shape if dtype_of('query') == FLOAT8_E4M3FN else null
      attentionOut.dtype: pick([FLOAT16, BF16]) if dtype_of('query') == FLOAT8_E4M3FN else lead.dtype
    faults:
      value-takes-scale-of-key: specialised-path
      scale-of-first-block: specialised-path
