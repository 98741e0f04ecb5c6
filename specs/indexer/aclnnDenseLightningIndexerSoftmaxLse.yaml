format: 1
op: aclnnDenseLightningIndexerSoftmaxLse
extends: indexer
page: ops-transformer/attention/dense_lightning_indexer_softmax_lse/docs/aclnnDenseLightningIndexerSoftmaxLse.md
header: aclnn_dense_lightning_indexer_softmax_lse.h
products: ["950", a3, a2]
params:
  queryIndex: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  keyIndex: {in: tensor, like: queryIndex, dtype: queryIndex.dtype}
  weight: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], shape: "queryIndex.shape[:-1]"}
  actualSeqLengthsQueryOptional: {in: int_array, optional: true}
  actualSeqLengthsKeyOptional: {in: int_array, optional: true}
  layoutOptional: {in: string, choices: [BSND, TND]}
  sparseMode: {in: int64, choices: [3]}
  preTokens: {in: int64, choices: [9223372036854775807]}
  nextTokens: {in: int64, choices: [9223372036854775807]}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: by_query}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut, shape: by_query}
let:
  iq: queryIndex
  ik: keyIndex
  iw: weight
  layout_q: layoutOptional
  layout_k: layoutOptional
  mask: sparseMode
  totals_q: actualSeqLengthsQueryOptional
  totals_k: actualSeqLengthsKeyOptional
  names: "['queryIndex', 'keyIndex', 'weight', 'actualSeqLengthsQueryOptional', 'actualSeqLengthsKeyOptional']"
  head_counts: "[8, 16, 32, 64]"
  most: "[256, 1048576, 1048576]"
  least_length: "0"
  slack: "true"
rules:
  not-empty: null  # an empty query returns at once, and S may be 0
  same-batch:
    holds: queryIndex.shape[0] == keyIndex.shape[0]
    when: layoutOptional == 'BSND'
    says: queryIndex and keyIndex have the same B
  key-batch: {when: packed and listed_q > 0 and listed_k > 0}
errors:
  161001: [queryIndex-null, keyIndex-null, weight-null, softmaxMaxOut-null, softmaxSumOut-null]
  161002:
    [queryIndex-dtype, keyIndex-dtype, weight-dtype, queryIndex-format, keyIndex-format, weight-format]
  561002: [same-batch, same-depth, weight-shape]
compared: [weights-dtype-fits]
independent: "[] if packed else 0"
draw:
  weight.dtype: weights_dtype
sample: indexer_sample.statistics(lead.rank, names, head_counts, most, fixed)
data: indexer_data.for_statistics(call, names, most[2])
kernel: indexer_kernel.statistics(call, softmaxMaxOut, false)
faults:
  last-key-tile-dropped: tail
  softmax-not-rescaled: tail
  scores-in-16-bits: precision
oracle: indexer_training.statistics(call, softmaxMaxOut, false)
errata:
  actualSeqLengthsQueryOptional: The page does not say what lengths mean in BSND, so such a call is open.
earlier:
  "9.1":
    let: {most: "[256, 131072, 131072]"}
  "9.0":
    products: [a3, a2]
    let: {least_length: "1"}
  "8.5": {page: null}
