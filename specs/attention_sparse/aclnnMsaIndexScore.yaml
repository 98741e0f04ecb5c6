format: 1
op: aclnnMsaIndexScore
extends: aclnn
page: ops-transformer/attention/msa_index_score/docs/aclnnMsaIndexScore.md
header: aclnn_msa_index_score.h
products: [a3, a2]
deterministic: false
params:
  query: {in: tensor, dtypes: [BF16, FLOAT16], rank: 3}
  key: {in: tensor, dtypes: [BF16, FLOAT16, INT8], formats: [ND, FRACTAL_NZ], rank: [3, 4]}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  scaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], formats: [ND, FRACTAL_NZ], rank: [1, 3]}
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [INT8]
    rank: 2
    shape: "[2048, 2048]"
    tables: [[2048, 2048]]
  actualSeqQlenOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch + 1]"}
  actualSeqKlenOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 1
    shape: "[batch + 1 if is_packed else batch]"
  startLoc: {in: tensor, dtypes: [INT32], rank: 1}
  layoutKeyOptional: {in: string, optional: true, choices: [TND, BBND, BNBD, ""]}
  sparseMode: {in: int64, choices: [0, 3]}
  initBlocks: {in: int64}
  localBlocks: {in: int64}
  score: {out: tensor, dtypes: [FLOAT], rank: 3}
let:
  layout: layoutKeyOptional or 'BBND'
  is_packed: layout == 'TND'
  batch: startLoc.numel
  key_heads: key.shape[2 if layout == 'BBND' else 1]
  width: score.shape[2]
  blocks: width if is_packed else blockTableOptional.shape[1]
  call: >-
    [query, key, blockTableOptional, scaleOptional, attenMaskOptional, actualSeqQlenOptional, actualSeqKlenOptional,
    startLoc, layout, initBlocks, localBlocks, width]
rules:
  key-has-layout:
    holds: key.rank == len(layout)
    when: layout in ['TND', 'BBND', 'BNBD']
    says: key has an axis for each letter of its layout
  key-has-head-size: {holds: "key.shape[-1] == query.shape[-1]", says: key has the D of query}
  page-size:
    holds: key.shape[1 if layout == 'BBND' else 2] == 128
    when: layout in ['BBND', 'BNBD']
    says: a block of the cache has 128 tokens
    witness: {fixed: "[['page', 64]]", layoutKeyOptional: "'BBND'"}
  heads-in-groups:
    holds: key_heads > 0 and query.shape[1] % key_heads == 0
    says: N2 divides N1, since the page does not say how other heads would pair
  not-empty: {holds: query.numel > 0 and key.numel > 0 and batch > 0, says: "query, key and startLoc are not empty"}
  key-like-query: {holds: "key.dtype in [query.dtype, INT8]", says: key is INT8 or has the dtype of query}
  table-given:
    holds: blockTableOptional is not null
    when: layout in ['BBND', 'BNBD']
    says: paged keys come with a block table
  no-table-if-packed:
    holds: blockTableOptional is null
    when: is_packed
    says: packed keys have no block table
    witness: {layoutKeyOptional: "'TND'", blockTableOptional: "[batch, 1]"}
  table-has-batch:
    holds: blockTableOptional.shape[0] == batch
    says: the block table has B rows
  scale-given: {holds: scaleOptional is not null, when: key.dtype == INT8, says: an INT8 key comes with its scale}
  no-scale-unless-quantised:
    holds: scaleOptional is null
    when: key.dtype != INT8
    says: only an INT8 key has a scale
    witness: {key.dtype: lead.dtype, scaleOptional: "key.shape[:-1]"}
  scale-for-each-key:
    holds: >-
      scaleOptional.shape in
      ([key.shape[:2], key.shape[:1 if key_heads == 1 else 2]] if is_packed
      else [key.shape[:3], [key.shape[0], key.shape[2], key.shape[1]]])
    says: the scale has an element for each token and head of key
  scale-lies-as-key:
    holds: scaleOptional.shape == key.shape[:3]
    when: not is_packed
    says: a paged scale has the order of key, since the page does not say whether they may differ
  mask-given: {holds: attenMaskOptional is not null, when: sparseMode == 3, says: sparseMode 3 comes with its mask}
  no-mask-unless-causal: {holds: attenMaskOptional is null, when: sparseMode == 0, says: sparseMode 0 has no mask}
  lengths-given:
    holds: actualSeqQlenOptional is not null and (actualSeqKlenOptional is not null or not is_packed)
    says: what is packed comes with its lengths
  paged-lengths-given:
    holds: actualSeqKlenOptional is not null
    when: not is_packed
    says: paged keys come with their lengths, since the page gives null no meaning
  forced-blocks-in-range:
    holds: 0 <= initBlocks <= blocks and 0 <= localBlocks <= blocks
    says: initBlocks and localBlocks lie between 0 and the number of blocks
  score-for-each-query:
    holds: score.shape[:2] == [query.shape[1], query.shape[0]] and width % 16 == 0
    says: score is (N1, T1, a multiple of 16)
  score-for-each-block:
    holds: >-
      width > 0 and (width - 16 < ceil_div(key.shape[0], 128) <= width * batch if is_packed else width - 16 < blocks <= width)
    says: the last axis of score is the most blocks that a sequence may have, rounded up to 16
left_out:
  nz:
    when: key.format == FRACTAL_NZ or (scaleOptional is not null and scaleOptional.format == FRACTAL_NZ)
    says: a key or a scale in FRACTAL_NZ, whose storage the page does not give
errors:
  161001: ["*-null"]
  # A null that another argument forbids may fall under either row.
  161002:
    ["*-dtype", "*-format", "*-rank", "*-shape", "*-choice", key-has-layout, key-has-head-size, page-size,
     key-like-query, no-table-if-packed, table-has-batch, no-scale-unless-quantised, scale-for-each-key,
     no-mask-unless-causal, forced-blocks-in-range, score-for-each-query]
dims:
  batch: batch
  queries: query.shape[0]
  group: query.shape[1] // key_heads
  head_size: query.shape[2]
  keys: key.shape[0] if is_packed else blocks * 128
draw:
  fixed: "[]"  # sizes that a witness takes past their limits
  layoutKeyOptional: pick(['TND', 'TND', 'BNBD', 'BNBD', 'BBND', pick(['', null])])
  key.dtype: pick([lead.dtype, lead.dtype, INT8])
  key.format: ND
  scaleOptional.format: ND
  attenMaskOptional: "[2048, 2048] if sparseMode == 3 else null"
sample: block_maxima.draw(layout, dtype_of('key') == INT8, fixed)
data: block_maxima.fitting_inputs(call)
faults:
  block-table-ignored: dispatch
  heads-share-keys-in-turn: specialised-path
  causal-from-the-other-corner: specialised-path
  causal-mask-ignored: dispatch
  scale-of-first-key: specialised-path
  maximum-of-half-a-block: tail
  window-one-long: tail
  first-blocks-over-window: specialised-path
  scores-in-16-bits: precision
kernel: block_maxima.kernel(call)
oracle: block_maxima.scores(call)
example:
  args:
    query: {shape: [2, 2, 128], dtype: FLOAT16}
    key: {shape: [2, 128, 1, 128], dtype: FLOAT16}
    blockTableOptional: {shape: [1, 2], dtype: INT32, data: [0, 1]}
    scaleOptional: null
    attenMaskOptional: {shape: [2048, 2048], dtype: INT8}
    actualSeqQlenOptional: {shape: [2], dtype: INT32, data: [0, 2]}
    actualSeqKlenOptional: {shape: [1], dtype: INT32, data: [256]}
    startLoc: {shape: [1], dtype: INT32, data: [1]}
    layoutKeyOptional: BBND
    sparseMode: 3
    initBlocks: 0
    localBlocks: 1
    score: {shape: [2, 2, 16], dtype: FLOAT}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  key: The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  scaleOptional.rank: The column says 2 or 3, and the note beside it allows (T2) for one head.
  attenMaskOptional: The example's is all zeros, but the mode is the causal one, whose mask is the upper triangle.
earlier:
  "9.1": {page: null}
