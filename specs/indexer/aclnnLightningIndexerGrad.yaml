format: 1
op: aclnnLightningIndexerGrad
extends: indexer
page: ops-transformer/attention/lightning_indexer_grad/docs/aclnnLightningIndexerGrad.md
header: aclnn_lightning_indexer_grad.h
products: [a3, a2]
deterministic: false
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  dy: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  sparseIndices: {in: tensor, dtypes: [INT32], rank: [2, 3], strided: true, values: {duplicates: false}}
  weights: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3], strided: true, dtype: query.dtype, shape: "query.shape[:-1]"}
  actualSeqLengthsQuery:
    in: tensor
    optional: true
    called: actualSeqQLenOptional
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {duplicates: false}
  actualSeqLengthsKey:
    in: tensor
    optional: true
    called: actualSeqKvLenOptional
    like: actualSeqLengthsQuery
    values: {duplicates: false}
  headNum: {in: int64}
  layout: {in: string, called: inputLayout, choices: [BSND, TND]}
  sparseMode: {in: int64, choices: [0, 3]}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  deterministic: {in: bool}
  dQuery: {out: tensor, called: dqOut, like: query, dtype: query.dtype, shape: query.shape}
  dKey: {out: tensor, called: dkOut, like: query, dtype: key.dtype, shape: key.shape}
  dWeights: {out: tensor, called: dweightsOut, like: weights, dtype: weights.dtype, shape: weights.shape}
let:
  iq: query
  ik: key
  iw: weights
  layout_q: layout
  layout_k: layout
  mask: sparseMode
  totals_q: actualSeqLengthsQuery
  totals_k: actualSeqLengthsKey
  names: "['query', 'key', 'weights', 'actualSeqLengthsQuery', 'actualSeqLengthsKey']"
  head_counts: range(1, 65)
  most: "[1024, 131072, 131072]"
rules:
  layouts-agree: null
  dy-shape:
    holds: dy.shape == query.shape
    says: dy has the shape of query
    witness: {fixed: "[['by_index', 1], ['batch', 2], ['queries', 3]]"}
  dy-has-a-meaning:
    holds: dy.shape in [query.shape, sparseIndices.shape]
    says: dy has the page's shape, or the formula's
  indices-for-each:
    holds: sparseIndices.shape[:-1] == rows and sparseIndices.shape[-1] > 0
    says: sparseIndices has a row for each query, which is not empty
  kept-count: {holds: "sparseIndices.shape[-1] == 2048", says: K is 2048, witness: {fixed: "[['count', 1024]]"}}
  long-enough:
    holds: query.shape[0] >= batch and key.shape[0] >= 2048 * batch if packed else longest_k >= 2048
    says: each sequence can have a query and 2,048 keys
    witness: {fixed: "[['keys', 2047]]"}
  head-number: {holds: headNum == heads, says: headNum is N1}
  window-hides-nothing:
    holds: min(preTokens, nextTokens) >= max(longest_q, longest_k)
    says: the window covers every key, since the page does not say in which mode it applies
errors:
  161001:
    [query-null, key-null, dy-null, sparseIndices-null, weights-null, dQuery-null, dKey-null, dWeights-null]
  161002:
    [query-dtype, key-dtype, dy-dtype, sparseIndices-dtype, weights-dtype, query-format, key-format, dy-format,
     sparseIndices-format, weights-format, layout-choice]
compared: [dy-shape, kept-count]
sample: indexer_sample.gradient(lead.rank, names, head_counts, fixed)
data: indexer_data.for_gradients(call, names, sparseIndices, dy, most[2])
kernel: indexer_kernel.gradients(call, sparseIndices, dy)
faults:
  mask-one-token-late: null
  relu-after-the-sum: null
  relu-passes-every-gradient: dispatch
  key-gradient-overwritten: synchronisation
  last-key-tile-dropped: tail
  indices-ignored: dispatch
oracle: indexer_training.gradients(call, sparseIndices, dy)
example:
  args:
    query: {shape: [2, 3, 64, 128], dtype: FLOAT16}
    key: {shape: [2, 2048, 1, 128], dtype: FLOAT16}
    dy: {shape: [2, 3, 64, 128], dtype: FLOAT16}
    sparseIndices: {shape: [2, 3, 2048], dtype: INT32}
    weights: {shape: [2, 3, 64], dtype: FLOAT16}
    actualSeqLengthsQuery: null
    actualSeqLengthsKey: null
    headNum: 64
    layout: BSND
    sparseMode: 3
    preTokens: 65536
    nextTokens: 65536
    deterministic: true
    dQuery: {shape: [2, 3, 64, 128], dtype: FLOAT16}
    dKey: {shape: [2, 2048, 1, 128], dtype: FLOAT16}
    dWeights: {shape: [2, 3, 64], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is constant
errata:
  dy: >-
    The table and the example give it the shape of query, but the formula needs an element for each index. In the
    page's shape all its elements are made equal, so that no reading differs. The formula's shape is open, and judged
    if accepted.
earlier:
  "9.0":
    let: {head_counts: "[64]"}
    open: [dy-dtype, dy-format]
    params:
      sparseIndices actualSeqLengthsQuery actualSeqLengthsKey: {dtypes: [INT32, INT64], unclear: {a3 a2: [INT64]}}
    errata:
      products: The page supports the training products of A3 and A2, and not their inference products.
      sparseIndices.dtypes: The table says INT64, where the example and the forward operator have INT32.
      actualSeqLengthsQuery.dtypes: The table says INT64, as it wrongly does of the indices.
      actualSeqLengthsKey.dtypes: The table says INT64, as it wrongly does of the indices.
  "8.5": {page: null}
