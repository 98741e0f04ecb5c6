format: 1
op: aclnnBlockSparseAttention
extends: block_sparse
page: ops-transformer/attention/block_sparse_attention/docs/aclnnBlockSparseAttention.md
header: aclnn_block_sparse_attention.h
products: ["950", a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype, shape: key.shape}
  blockSparseMaskOptional: {in: tensor, optional: true, dtypes: [INT8], rank: 4, shape: mask_shape}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [INT8], rank: 2}
  blockShapeOptional: {in: int_array, optional: true}
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  qInputLayout: {in: string, choices: [TND, BNSD, BSND]}
  kvInputLayout: {in: string, choices: [TND, BNSD, BSND]}
  numKeyValueHeads: {in: int64}
  maskType: {in: int64}
  scaleValue: {in: double}
  innerPrecise: {in: int64, choices: [0, 1, 4]}
  blockSize: {in: int64}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  softmaxLseFlag: {in: int64, choices: [0, 1]}
  attentionOut: {out: tensor, like: query, strided: true, dtype: query.dtype, shape: query.shape}
  softmaxLseOptional:
    out: tensor
    optional: true
    dtypes: [FLOAT]
    rank: [3, 4]
    strided: true
    shape: replaced(query.shape, -1, 1)
errors:
  161001: [query-null, key-null, value-null]
  161002:
    [query-dtype, key-dtype, value-dtype, qInputLayout-choice, kvInputLayout-choice, block-is-positive,
     innerPrecise-choice]
kernel: block_sparse_kernel.forward(call, gives_lse)
oracle: block_sparse.forward(call, gives_lse)
example:
  args:
    query: {shape: [128, 1, 128], dtype: FLOAT16}
    key: {shape: [128, 1, 128], dtype: FLOAT16}
    value: {shape: [128, 1, 128], dtype: FLOAT16}
    blockSparseMaskOptional: {shape: [1, 1, 1, 1], dtype: INT8, data: [1]}
    attenMaskOptional: null
    blockShapeOptional: [128, 128]
    actualSeqLengthsOptional: [128]
    actualSeqLengthsKvOptional: [128]
    blockTableOptional: null
    qInputLayout: TND
    kvInputLayout: TND
    numKeyValueHeads: 1
    maskType: 0
    scaleValue: 0.08838834764831845
    innerPrecise: 0
    blockSize: 0
    preTokens: 2147483647
    nextTokens: 2147483647
    softmaxLseFlag: 0
    attentionOut: {shape: [128, 1, 128], dtype: FLOAT16}
    softmaxLseOptional: null
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  blockSparseMaskOptional: The page demands it, and also says that null means attention over all keys.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "9.1":
    let: {block_step: "128"}
  "9.0":
    products: [a3, a2]
    params:
      qInputLayout kvInputLayout: {choices: [TND, BNSD]}
      innerPrecise: {choices: [0, 1]}
      query key value blockTableOptional blockSparseMaskOptional: {strided: true}
      attenMaskOptional: {dtypes: [BOOL], strided: true}
      softmaxLseOptional: {rank: 3}
    rules:
      precision-of-product: null
      lse-given: {holds: not gives_lse, when: "true", says: "softmaxLseFlag is 0, since its output is unsupported"}
      block-given: {holds: given_block is not null, says: the shape of a block is given}
      lengths-together:
        holds: given_queries is not null and given_keys is not null
        says: both lists of lengths are given
      group-divides-64:
        holds: 64 % (heads // key_heads) == 0
        says: the number of heads that share a key is below 128, and divides it
        witness: {fixed: "[['group', 3]]"}
      no-lse:
        holds: softmaxLseOptional is null
        says: softmaxLseOptional is null
        witness: {softmaxLseOptional: "replaced(query.shape, -1, 1)"}
    untestable: {softmaxLseOptional-*: no valid call has this tensor to change}
    errors: {161001: [mask-given]}
    compared: []
    draw: {softmaxLseFlag: "0", layouts: "['TND'] if lead.rank == 3 else ['BNSD']"}
    sample: block_sparse_data.draw(layouts, head_size, block, [1, 1, 2, 4, 8], 'given', fixed)
    errata:
      blockSparseMaskOptional.dtypes: >-
        The row is that of attenMaskOptional, and asks for null, which the error table refuses. The next
        release's row stands, and so do its limits on D, on blocks and on the reserved arguments.
      blockSparseMaskOptional.rank: The row is that of attenMaskOptional.
      query.rank: The table gives 3, but BNSD is supported.
  "8.5": {page: null}
