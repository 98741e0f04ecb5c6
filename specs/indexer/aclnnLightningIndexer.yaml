format: 1
op: aclnnLightningIndexer
extends: indexer
page: ops-transformer/attention/lightning_indexer/docs/aclnnLightningIndexer.md
header: aclnn_lightning_indexer.h
products: ["950", a3, a2]
deterministic: false
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true, dtype: query.dtype}
  weights: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], except: {"950": [FLOAT]}, rank: [2, 3], shape: "query.shape[:-1]"}
  actualSeqLengthsQueryOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  actualSeqLengthsKeyOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  layoutQueryOptional: {in: string, choices: [BSND, TND]}
  layoutKeyOptional: {in: string, choices: [BSND, TND, PA_BSND]}
  sparseCount: {in: int64}
  sparseMode: {in: int64, choices: [0, 3]}
  preTokens: {in: int64, choices: [9223372036854775807]}
  nextTokens: {in: int64, choices: [9223372036854775807]}
  returnValues: {in: bool}
  sparseIndicesOut: {out: tensor, dtypes: [INT32], rank: [3, 4], shape: selected}
  sparseValuesOut: {out: tensor, like: query, dtype: query.dtype, shape: selected}
let:
  iq: query
  ik: key
  iw: weights
  layout_q: layoutQueryOptional
  layout_k: layoutKeyOptional
  mask: sparseMode
  kept: sparseCount
  most_kept: "2048"
  totals_q: actualSeqLengthsQueryOptional if packed else null
  totals_k: actualSeqLengthsKeyOptional if layout_k == 'TND' else null
  used_q: null if packed else actualSeqLengthsQueryOptional
  used_k: null if layout_k == 'TND' else actualSeqLengthsKeyOptional
  names: >-
    ['query', 'key', 'weights'] + 2 * ['actualSeqLengthsQueryOptional', 'actualSeqLengthsKeyOptional']
    + [null, 'blockTableOptional']
  head_counts: "[8, 16, 24, 32, 64] if product == '950' else range(1, 65)"
  large_counts: "[3072, 4096, 5120, 6144, 7168, 8192]"
rules:
  totals-only-when-packed: null
  weights-dtype-fits:
    holds: weights.dtype in [FLOAT, query.dtype]
    says: weights is FLOAT, or has the dtype of query
  key-contiguous: {holds: key.contiguous, products: [a3, a2], says: key is contiguous}
  sparseValuesOut-null: {holds: sparseValuesOut is not null, when: returnValues, says: values that are asked for have a tensor}
  unused-values-given:
    holds: sparseValuesOut is not null
    when: not returnValues
    says: sparseValuesOut is given even where it is not written, of which the page says nothing
  values-without-cache: {holds: not returnValues, when: paged, says: a paged call returns no values}
errors:
  161001: [query-null, key-null, weights-null, sparseIndicesOut-null, sparseValuesOut-null]
  # The row also names attributes, but only for their dtype and format, so a wrong value is open.
  161002:
    [query-dtype, key-dtype, weights-dtype, actualSeqLengthsQueryOptional-dtype, actualSeqLengthsKeyOptional-dtype,
     sparseIndicesOut-dtype, sparseValuesOut-dtype, query-format, key-format, weights-format,
     actualSeqLengthsQueryOptional-format, actualSeqLengthsKeyOptional-format,
     sparseValuesOut-format]
compared: [head-count, kept-count, block-size, weights-dtype-fits]
independent: 0 if layout_k == 'BSND' else []
draw:
  weights.dtype: lead.dtype if product == '950' else pick([lead.dtype, FLOAT])
sample: indexer_sample.first_top(lead.rank, names, head_counts, large_counts, product == '950', fixed)
data: indexer_data.for_top(call, names)
kernel: indexer_kernel.top(call, kept, query.dtype)
faults:
  used-keys-ignored: specialised-path
  odd-head-dropped: tail
oracle: indexer_top.top(call, kept, query.dtype, 'sparseIndicesOut' if returnValues else null)
example:
  args:
    query: {shape: [1, 2, 1, 128], dtype: FLOAT16}
    key: {shape: [1, 2, 1, 128], dtype: FLOAT16}
    weights: {shape: [1, 2, 1], dtype: FLOAT16}
    actualSeqLengthsQueryOptional: null
    actualSeqLengthsKeyOptional: null
    blockTableOptional: null
    layoutQueryOptional: BSND
    layoutKeyOptional: BSND
    sparseCount: 2048
    sparseMode: 3
    preTokens: 9223372036854775807
    nextTokens: 9223372036854775807
    returnValues: true
    sparseIndicesOut: {shape: [1, 2, 1, 2048], dtype: INT32}
    sparseValuesOut: {shape: [1, 2, 1, 2048], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is constant
errata:
  sparseIndicesOut: >-
    The page gives the keys no order, so any passes. Nor does it say what follows them where a query sees too few. The
    pages of V2, and of the operators that read this output, say -1.
earlier:
  "9.1":
    products: [a3, a2]
    params: {key: {strided: false}}
    rules: {key-contiguous: null}
  "9.0":
    let: {head_counts: "[64]"}
    faults: {odd-head-dropped: null}
  "8.5": {page: null}
