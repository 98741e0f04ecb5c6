format: 1
op: aclnnSparseFlashAttentionV2
extends: sparse_flash
page: ops-transformer/attention/sparse_flash_attention/docs/aclnnSparseFlashAttentionV2.md
header: aclnn_sparse_flash_attention_v2.h
products: ["950", a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: key, dtype: query.dtype, shape: key.shape}
  sparseIndices: {in: tensor, dtypes: [INT32], rank: [3, 4]}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  actualSeqLengthsQueryOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  actualSeqLengthsKvOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  queryRopeOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: query_rope_shape}
  keyRopeOptional: {in: tensor, optional: true, like: key, dtype: query.dtype, shape: key_rope_shape}
  sinksOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[heads]"}
  scaleValue: {in: double}
  sparseBlockSizeOptional: {in: int64}
  layoutQueryOptional: {in: string, choices: [BSND, TND]}
  layoutKvOptional: {in: string, choices: [BSND, TND, PA_BSND]}
  sparseMode: {in: int64, choices: [0, 3]}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  attentionMode: {in: int64, choices: [2]}
  returnSoftmaxLse: {in: bool}
  attentionOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  softmaxMax: {out: tensor, optional: true, dtypes: [FLOAT], rank: [3, 4], shape: statistic_shape}
  softmaxSum: {out: tensor, optional: true, like: softmaxMax, shape: statistic_shape}
let: {sinks: sinksOptional}
rules:
  no-sinks:
    holds: sinksOptional is null
    products: [a3, a2]
    says: sinksOptional is null
    witness: {sinksOptional: "[heads]"}
draw:
  sinksOptional: maybe([heads]) if product == '950' else null
faults:
  sink-ignored: dispatch
  sink-of-first-head: specialised-path
  sink-scaled: specialised-path
errors:
  # The header calls the layouts optional, and the page gives null no meaning.
  161001: [query-null, key-null, value-null, sparseIndices-null, attentionOut-null, statistics-given]
  161002: ["*-dtype", "*-format"]
kernel: sparse_flash_kernel.forward(call, softmaxMax if returnSoftmaxLse else null)
oracle: sparse_flash.forward(call, returnSoftmaxLse)
example:
  args:
    query: {shape: [1, 16, 512], dtype: FLOAT16}
    key: {shape: [2048, 1, 512], dtype: FLOAT16}
    value: {shape: [2048, 1, 512], dtype: FLOAT16}
    sparseIndices: {shape: [1, 1, 2048], dtype: INT32}
    blockTableOptional: null
    actualSeqLengthsQueryOptional: {shape: [1], dtype: INT32, data: [1]}
    actualSeqLengthsKvOptional: {shape: [1], dtype: INT32, data: [2048]}
    queryRopeOptional: {shape: [1, 16, 64], dtype: FLOAT16}
    keyRopeOptional: {shape: [2048, 1, 64], dtype: FLOAT16}
    sinksOptional: {shape: [16], dtype: FLOAT}
    scaleValue: 0.0416666666666667
    sparseBlockSizeOptional: 1
    layoutQueryOptional: TND
    layoutKvOptional: TND
    sparseMode: 0
    preTokens: 9223372036854775807
    nextTokens: 9223372036854775807
    attentionMode: 2
    returnSoftmaxLse: false
    attentionOut: {shape: [1, 16, 512], dtype: FLOAT16}
    softmaxMax: {shape: [1, 1, 16], dtype: FLOAT}
    softmaxSum: {shape: [1, 1, 16], dtype: FLOAT}
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  queryRopeOptional: >-
    The table swaps the shapes of the two layouts, and gives keyRope the queries' sizes. The rotary parts extend
    query and key, as MLA has it.
  sparseIndices: The page does not say which value is invalid. The indexer that it names fills a row up with -1.
  scaleValue: The formula divides by the root of D instead. The maximum and the sum are those of the scaled scores.
  sinksOptional: The page gives no formula. A sink is the score of one more key, whose value is 0.
earlier:
  "9.1": {page: null}
