# Latent attention over the blocks of keys that each query lists, with lengths on the device.
format: 1
extends: aclnn
params:  # a broadcast view would repeat their entries
  sparseIndices: {values: {duplicates: false}}
  actualSeqLengthsQueryOptional: {values: {duplicates: false}}
  actualSeqLengthsKvOptional: {values: {duplicates: false}}
let:
  is_packed: query_layout == 'TND'
  is_paged: key_layout == 'PA_BSND'
  heads: query.shape[-2]
  batch: actualSeqLengthsQueryOptional.numel if is_packed else query.shape[0]
  statistic_shape: "query.shape[:-3] + [key.shape[-2], query.shape[-3], heads // key.shape[-2]]"
  query_rope_shape: replaced(query.shape, -1, 64)
  key_rope_shape: replaced(key.shape, -1, 64)
  call: >-
    [query, key, value, sparseIndices, table, actualSeqLengthsQueryOptional, actualSeqLengthsKvOptional,
    queryRopeOptional, keyRopeOptional, sinks, scaleValue, block, sparseMode == 3]
  table: "null"
  sinks: "null"
rules:
  operands-have-layout:
    holds: query.rank == (3 if is_packed else 4) and key.rank == (3 if key_layout == 'TND' else 4)
    when: query_layout in ['BSND', 'TND'] and key_layout in ['BSND', 'TND', 'PA_BSND']
    says: query and key have the axes of their layouts
  head-size:
    holds: query.shape[-1] == 512 and key.shape[-1] == 512
    says: D is 512
    witness: {fixed: "[['head_size', 256]]"}
  one-key-head:
    holds: key.shape[-2] == 1
    says: N2 is 1
    witness: {fixed: "[['key_heads', 2]]", heads_drawn: "2"}
  head-count:
    holds: heads in head_counts
    says: N1 is a power of two up to 128, or one of the further counts of 950
    witness: {heads_drawn: "129"}
  key-has-batch:
    holds: key.shape[0] == query.shape[0]
    when: key_layout == 'BSND' and query_layout == 'BSND'
    says: key has the B of query
  indices-for-each-query:
    holds: sparseIndices.shape[:-1] == query.shape[:-2] + [key.shape[-2]]
    says: sparseIndices has a row for each query and head of key
  not-empty:
    holds: query.numel > 0 and key.numel > 0 and sparseIndices.numel > 0
    says: query, key and sparseIndices are not empty
  lengths-given:
    holds: >-
      (not is_packed or actualSeqLengthsQueryOptional is not null)
      and (key_layout not in ['TND', 'PA_BSND'] or actualSeqLengthsKvOptional is not null)
    says: what is packed or paged comes with its lengths
  length-for-each:
    holds: >-
      batch > 0
      and all(one is null or one.numel == batch for one in [actualSeqLengthsQueryOptional, actualSeqLengthsKvOptional])
    says: each tensor of lengths has B elements
  scale-positive: {holds: not scaleValue <= 0, says: "scaleValue is positive, as the reciprocal of a root is"}
dims:
  batch: batch
  queries: query.shape[-3]
  keys: key.shape[-3] * (table.shape[1] if is_paged else 1)
draw:
  fixed: "[]"  # sizes that a witness takes past their limits
  heads_drawn: pick([1, 1, 2, 2, 4, 8, pick(head_counts)])
faults:
  selection-ignored: dispatch
  indices-of-first-query: specialised-path
  unused-index-read-as-zero: special-values
  index-in-8-bits: tail
  indices-past-one-tile-dropped: tail
  block-taken-for-one-key: specialised-path
  causal-from-the-other-corner: specialised-path
  causal-mask-ignored: dispatch
  rope-ignored: dispatch
  scale-from-head-size: dispatch
  last-key-tile-dropped: tail
with:
  attentionMode:  # forward
    let:
      query_layout: layoutQueryOptional
      key_layout: layoutKvOptional
      table: blockTableOptional if is_paged else null
      block: sparseBlockSizeOptional
      head_counts: "[one + 1 for one in range(128)] if product == '950' else [1, 2, 4, 8, 16, 32, 64, 128]"
      block_sizes: "[1] if product == '950' else [1, 2, 4, 8, 16, 32, 64, 128]"
    rules:
      layouts-fit:
        holds: is_paged or key_layout == query_layout
        says: keys that are not paged have the layout of query, since the page pairs no others
      table-if-paged:
        holds: (blockTableOptional is not null) == is_paged
        says: a block table is given with PA_BSND, and only then
      table-has-batch:
        holds: table.shape[0] == batch and table.numel > 0
        when: table is not null
        says: the block table has B rows, and is not empty
      page-size:
        holds: key.shape[1] % 16 == 0 and key.shape[1] <= 1024
        when: is_paged
        says: blockSize is a multiple of 16, and at most 1,024
        witness: {layoutKvOptional: "'PA_BSND'", sparseBlockSizeOptional: "1", fixed: "[['page', 24]]"}
      block-size:
        holds: block in block_sizes
        says: sparseBlockSize is a power of two up to 128, and 1 on 950
      block-divides-page:
        holds: key.shape[1] % block == 0
        when: is_paged
        products: [a3, a2]
        says: sparseBlockSize divides blockSize
        witness: {layoutKvOptional: "'PA_BSND'", sparseBlockSizeOptional: "32", fixed: "[['page', 48]]"}
      ropes-given:
        holds: queryRopeOptional is not null and keyRopeOptional is not null
        says: both rotary parts are given, since the page describes no call without them
      no-window:
        holds: preTokens == 9223372036854775807 and nextTokens == 9223372036854775807
        says: preTokens and nextTokens are 2^63 - 1
      statistics-given:
        holds: softmaxMax is not null and softmaxSum is not null
        when: returnSoftmaxLse
        says: the statistics that the call asks for are given
        witness: {layoutKvOptional: layoutQueryOptional, returnSoftmaxLse: "true", softmaxMax: "null"}
      unused-statistics-given:
        holds: softmaxMax is not null and softmaxSum is not null
        when: not returnSoftmaxLse
        says: the statistics are given though the call does not ask for them, as in the example
        witness: {returnSoftmaxLse: "false", softmaxMax: "null", softmaxSum: "null"}
      statistics-not-paged:
        holds: not (returnSoftmaxLse and is_paged)
        says: returnSoftmaxLse is false with PA_BSND
    compared: [unused-statistics-given]
    draw:
      layoutQueryOptional: "'TND' if lead.rank == 3 else 'BSND'"
      layoutKvOptional: pick([layoutQueryOptional, layoutQueryOptional, 'PA_BSND'])
      sparseBlockSizeOptional: pick([1, pick(block_sizes)])
      queryRopeOptional: query_rope_shape
      keyRopeOptional: key_rope_shape
      preTokens: "9223372036854775807"
      nextTokens: "9223372036854775807"
      returnSoftmaxLse: not is_paged and chance(0.6)
      softmaxMax: statistic_shape
      softmaxSum: statistic_shape
    sample: sparse_flash_data.draw([query_layout, key_layout], heads_drawn, block, null, fixed)
    data: sparse_flash_data.forward(call)
    faults:
      block-table-ignored: dispatch
      block-table-of-next-sequence: specialised-path
      statistics-by-head: specialised-path
      softmax-not-rescaled: tail
      output-not-rescaled: tail
      scores-in-16-bits: precision
      maximum-not-taken-off: special-values
