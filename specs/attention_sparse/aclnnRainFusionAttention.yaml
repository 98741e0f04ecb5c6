format: 1
op: aclnnRainFusionAttention
extends: block_sparse
page: ops-transformer/attention/rain_fusion_attention/docs/aclnnRainFusionAttention.md
header: aclnn_rain_fusion_attention.h
products: [a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype, shape: key.shape}
  selectIdx: {in: tensor, dtypes: [INT64], rank: 3, strided: true, shape: "[all_query_blocks, heads, key_blocks]"}
  selectNumIdx: {in: tensor, dtypes: [INT64], rank: 2, strided: true, shape: "[all_query_blocks, heads]"}
  blockShape: {in: int_array}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [BOOL], rank: 2, strided: true}
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2, strided: true}
  qInputLayout: {in: string, choices: [TND, BNSD]}
  kvInputLayout: {in: string, choices: [TND, BNSD]}
  numKeyValueHeads: {in: int64}
  maskType: {in: int64}
  scaleValue: {in: double}
  innerPrecise: {in: int64, choices: [0, 1]}
  blockSize: {in: int64}
  attentionOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  softmaxLseOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: 3, strided: true}
let:
  given_block: blockShape
  selection: selectIdx
  counts: selectNumIdx
  all_query_blocks: sum(ceil_div(one, block[0]) for one in query_lengths)
rules:
  query-lengths-given: {when: "true", says: the lengths of the queries are given}
  key-lengths-given: {when: "true", says: the lengths of the keys are given}
  padding-has-no-blocks:
    holds: all_query_blocks == batch * query_blocks
    when: not is_packed
    says: each padded sequence has all the blocks of queries, since the page does not say whether padding has rows
    witness:
      fixed: "[['batch', 2], ['queries', 300]]"
      layouts: "['BNSD']"
      actualSeqLengthsOptional: "[300, 1]"
  group-divides-64:
    holds: 64 % (heads // key_heads) == 0
    says: the number of heads that share a key is below 128, and divides it
    witness: {fixed: "[['group', 3]]"}
  page-size-unused: {holds: "blockSize in [0, 128]", says: "blockSize is 0, or 128 as in the example"}
  no-lse:
    holds: softmaxLseOptional is null
    says: softmaxLseOptional is null
    witness: {softmaxLseOptional: "[1, 1, 1]"}
untestable: {softmaxLseOptional-*: no valid call has this tensor to change}
errors:
  161001: [query-null, key-null, value-null, selectIdx-null, selectNumIdx-null]
  161002:
    [query-dtype, key-dtype, value-dtype, qInputLayout-choice, kvInputLayout-choice, block-is-positive,
     innerPrecise-choice]
dims:
  head_size: query.shape[-1]
draw:
  blockShape: "[pick([1, 3, 16, 50, 64, 128, 128, 200]), pick([5, 16, 64, 100, 128, 128, 128, 256])]"
  blockSize: pick([0, 128])
  softmaxLseOptional: "null"
sample: block_sparse_data.draw(layouts, null, block, [1, 1, 1, 2, 2, 4, 8, 16, 64], 'given', fixed)
faults:
  last-listed-block-dropped: tail
  first-blocks-for-listed: dispatch
kernel: block_sparse_kernel.forward(call, gives_lse)
oracle: block_sparse.forward(call, gives_lse)
example:
  args:
    query: {shape: [128, 1, 128], dtype: FLOAT16}
    key: {shape: [128, 1, 128], dtype: FLOAT16}
    value: {shape: [128, 1, 128], dtype: FLOAT16}
    selectIdx: {shape: [1, 1, 1], dtype: INT64, data: [0]}
    selectNumIdx: {shape: [1, 1], dtype: INT64, data: [1]}
    blockShape: [128, 128]
    attenMaskOptional: null
    actualSeqLengthsOptional: [128]
    actualSeqLengthsKvOptional: [128]
    blockTableOptional: null
    qInputLayout: TND
    kvInputLayout: TND
    numKeyValueHeads: 1
    maskType: 0
    scaleValue: 0.08838834764831845
    innerPrecise: 0
    blockSize: 128
    attentionOut: {shape: [128, 1, 128], dtype: FLOAT16}
    softmaxLseOptional: null
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  query.rank: The table gives 3, but BNSD is supported.
  actualSeqLengthsOptional: The table allows null for both lists of lengths, and the constraints demand them.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "8.5": {page: null}
