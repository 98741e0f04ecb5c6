format: 1
op: aclnnBlockSparseAttentionGrad
extends: block_sparse
page: ops-transformer/attention/block_sparse_attention_grad/docs/aclnnBlockSparseAttentionGrad.md
header: aclnn_block_sparse_attention_grad.h
products: ["950", a3, a2]
deterministic: false
lead: query
params:
  dout: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype, shape: key.shape}
  attentionOut: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  softmaxLse: {in: tensor, dtypes: [FLOAT], rank: [3, 4], shape: "replaced(query.shape, -1, 1)"}
  blockSparseMaskOptional: {in: tensor, optional: true, dtypes: [BOOL], rank: 4, shape: mask_shape}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [BOOL], rank: 2}
  blockShapeOptional: {in: int_array, optional: true}
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  qInputLayout: {in: string, choices: [TND, BNSD, BSND]}
  kvInputLayout: {in: string, choices: [TND, BNSD, BSND]}
  numKeyValueHeads: {in: int64}
  maskType: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  dq: {out: tensor, like: query, strided: true, dtype: query.dtype, shape: query.shape}
  dk: {out: tensor, like: query, strided: true, dtype: query.dtype, shape: key.shape}
  dv: {out: tensor, like: query, strided: true, dtype: query.dtype, shape: key.shape}
let:
  ignores_lengths: product == '950' and not is_packed
  given_queries: null if ignores_lengths else actualSeqLengthsOptional
  given_keys: null if ignores_lengths else actualSeqLengthsKvOptional
  groups: null if product == '950' else [1]
  precision: "0"
  saved: "[dout, attentionOut, softmaxLse]"
rules:
  head-size: {holds: "query.shape[-1] == 128", says: D is 128, witness: {head_size: "64"}}
  heads-not-grouped:
    holds: heads == key_heads
    products: [a3, a2]
    says: query and key have as many heads
    witness: {fixed: "[['group', 2]]"}
  heads-before-tokens:
    holds: layout != 'BSND'
    products: [a3, a2]
    says: the layout is not BSND
    witness: {layouts: "['BSND']"}
  longest-has-all-blocks: {products: [a3, a2]}
left_out:
  bsnd:
    when: layout == 'BSND' and query.rank == 4
    products: ["950"]
    says: BSND, for which the page calls the layout of softmaxLse BNS1 and gives it the shape (B, S, N, 1)
errors:
  161001: [dout-null, query-null, key-null, value-null, attentionOut-null, query-lengths-given, key-lengths-given]
  161002: [dout-dtype, query-dtype, key-dtype, value-dtype, qInputLayout-choice, kvInputLayout-choice]
draw:
  head_size: "128"
  blockShapeOptional: maybe([pick([3, 16, 50, 64, 64, 128, 128, 200]), pick([5, 16, 64, 64, 100, 128, 128, 256])])
sample: block_sparse_data.draw(layouts, head_size, block, groups, 'optional', fixed)
data: block_sparse_data.backward(call, dout)
faults:
  dk-not-scaled: dispatch
  dq-of-last-tile-only: tail
  last-query-tile-dropped: tail
  unseen-keys-not-cleared: specialised-path
  dk-not-summed-over-group: specialised-path
  dv-not-summed-over-group: specialised-path
kernel: block_sparse_kernel.backward(call, saved)
oracle: block_sparse.backward(call, saved)
errata:
  example: It gives softmaxLse three axes in BNSD and the mask the dtype UINT8, neither of which the table allows.
  blockSparseMaskOptional: The page demands it, and also says that null means attention over all keys.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
earlier:
  "9.1":
    products: [a3, a2]
    params: {qInputLayout kvInputLayout: {choices: [TND, BNSD]}}
    let: {groups: "null"}
    rules: {heads-not-grouped: null, heads-before-tokens: null}
    left_out: {bsnd: null}
  "9.0": {page: null}
