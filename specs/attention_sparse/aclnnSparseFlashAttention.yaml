format: 1
op: aclnnSparseFlashAttention
extends: sparse_flash
page: ops-transformer/attention/sparse_flash_attention/docs/aclnnSparseFlashAttention.md
header: aclnn_sparse_flash_attention.h
products: ["950", a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype, strided: true}
  value: {in: tensor, like: key, dtype: query.dtype, shape: key.shape}
  sparseIndices: {in: tensor, dtypes: [INT32], rank: [3, 4]}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  actualSeqLengthsQueryOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  actualSeqLengthsKvOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  queryRopeOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: query_rope_shape}
  keyRopeOptional: {in: tensor, optional: true, like: key, dtype: query.dtype, shape: key_rope_shape}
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
rules:
  keys-contiguous:
    holds: all(one is null or one.contiguous for one in [key, value, keyRopeOptional])
    products: [a3, a2]
    says: key, value and keyRope are contiguous
errors:
  # The header calls the layouts optional, and the page gives null no meaning.
  161001: [query-null, key-null, value-null, sparseIndices-null, attentionOut-null, statistics-given]
  161002: ["*-dtype", "*-format"]
kernel: sparse_flash_kernel.forward(call, softmaxMax if returnSoftmaxLse else null)
oracle: sparse_flash.forward(call, returnSoftmaxLse)
errata:
  queryRopeOptional: >-
    The table swaps the shapes of the two layouts, and gives keyRope the queries' sizes. The rotary parts extend
    query and key, as MLA has it.
  sparseIndices: The page does not say which value is invalid. The indexer that it names fills a row up with -1.
  scaleValue: The formula divides by the root of D instead. The maximum and the sum are those of the scaled scores.
  example: Its indices lie outside the keys, and its statistics have another shape than the table's.
earlier:
  "9.1":
    params: {key value keyRopeOptional: {strided: false}}
    rules: {keys-contiguous: null}
  "9.0":
    products: [a3, a2]
    deterministic: false
  "8.5": {page: null}
