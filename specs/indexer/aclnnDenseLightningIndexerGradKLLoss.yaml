format: 1
op: aclnnDenseLightningIndexerGradKLLoss
extends: indexer
page: ops-transformer/attention/dense_lightning_indexer_grad_kl_loss/docs/aclnnDenseLightningIndexerGradKLLoss.md
header: aclnn_dense_lightning_indexer_grad_kl_loss.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  queryIndex: {in: tensor, like: query, dtype: query.dtype}
  keyIndex: {in: tensor, like: query, dtype: query.dtype}
  weights: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], shape: "queryIndex.shape[:-1]"}
  softmaxMax: {in: tensor, dtypes: [FLOAT], rank: [3, 4], shape: by_head}
  softmaxSum: {in: tensor, like: softmaxMax, shape: by_head}
  softmaxMaxIndex: {in: tensor, dtypes: [FLOAT], rank: [2, 3], shape: by_query}
  softmaxSumIndex: {in: tensor, like: softmaxMaxIndex, strided: true, shape: by_query, values: {duplicates: false}}
  queryRope: {in: tensor, like: query, strided: true, dtype: query.dtype}
  keyRope: {in: tensor, like: query, strided: true, dtype: query.dtype}
  actualSeqLengthsQuery: {in: int_array, optional: true}
  actualSeqLengthsKey: {in: int_array, optional: true}
  scaleValue: {in: double}
  layout: {in: string, choices: [BSND, TND]}
  sparseMode: {in: int64, choices: [3]}
  preTokens: {in: int64}  # like nextTokens, without effect in this mode
  nextTokens: {in: int64}
  dQueryIndex: {out: tensor, like: query, strided: true, dtype: query.dtype, shape: queryIndex.shape}
  dKeyIndex: {out: tensor, like: query, strided: true, dtype: query.dtype, shape: keyIndex.shape}
  dWeights: {out: tensor, like: weights, strided: true, dtype: weights.dtype, shape: weights.shape}
  loss: {out: tensor, dtypes: [FLOAT], rank: 1, shape: "[1]"}
let:
  head_pairs: "[[main, own] for main in [32, 64, 128] for own in [8, 16, 32, 64]]"
  most: "[256, 131072, 131072]"
  slack: "false"
rules:
  same-batch:
    holds: queryIndex.shape[0] == keyIndex.shape[0]
    when: layout == 'BSND'
    says: queries and keys have the same B
  key-batch: {when: packed and listed_q > 0 and listed_k > 0}
  a-key-for-each-head:
    holds: key.shape[-2] == query.shape[-2]
    says: N2 is N1
    witness: {fixed: "[['main_heads', 64], ['main_key_heads', 32]]"}
  depth-of-the-indexer:
    holds: query.shape[-1] == queryIndex.shape[-1]
    says: query and queryIndex have the same D
    witness: {fixed: "[['main_depth', 64]]"}
errors:
  # The page does not say whether the rotary parts and the layout are required.
  161001:
    [query-null, key-null, queryIndex-null, keyIndex-null, weights-null, softmaxMax-null, softmaxSum-null,
     softmaxMaxIndex-null, softmaxSumIndex-null, dQueryIndex-null, dKeyIndex-null, dWeights-null, loss-null]
  161002:
    [query-dtype, key-dtype, queryIndex-dtype, keyIndex-dtype, weights-dtype, softmaxMax-dtype, softmaxSum-dtype,
     softmaxMaxIndex-dtype, softmaxSumIndex-dtype, queryRope-dtype, keyRope-dtype, query-format, key-format,
     queryIndex-format, keyIndex-format, weights-format, softmaxMax-format, softmaxSum-format, softmaxMaxIndex-format,
     softmaxSumIndex-format, queryRope-format, keyRope-format]
  561002:
    [same-batch, same-tokens, same-depth, same-attention-depth, depth-of-the-indexer, a-key-for-each-head, ropes-fit,
     weights-shape, softmaxMax-shape, softmaxSum-shape, softmaxMaxIndex-shape, softmaxSumIndex-shape]
compared: [head-count, attention-head-count]
draw:
  weights.dtype: weights_dtype
  preTokens: pick([9223372036854775807, 2147483647])
  nextTokens: preTokens
sample: indexer_sample.with_attention(lead.rank, names, head_pairs, most, fixed)
data: indexer_data.for_attention(call, names, attention)
kernel: indexer_kernel.towards_attention(call, attention)
oracle: indexer_training.towards_attention(call, attention, saved=[softmaxMaxIndex, softmaxSumIndex])
example:
  args:
    query: {shape: [1, 32, 128], dtype: FLOAT16}
    key: {shape: [1, 32, 128], dtype: FLOAT16}
    queryIndex: {shape: [1, 8, 128], dtype: FLOAT16}
    keyIndex: {shape: [1, 1, 128], dtype: FLOAT16}
    weights: {shape: [1, 8], dtype: FLOAT16}
    softmaxMax: {shape: [32, 1, 1], dtype: FLOAT}
    softmaxSum: {shape: [32, 1, 1], dtype: FLOAT}
    softmaxMaxIndex: {shape: [1, 1], dtype: FLOAT}
    softmaxSumIndex: {shape: [1, 1], dtype: FLOAT}
    queryRope: {shape: [1, 32, 64], dtype: FLOAT16}
    keyRope: {shape: [1, 32, 64], dtype: FLOAT16}
    actualSeqLengthsQuery: [1]
    actualSeqLengthsKey: [1]
    scaleValue: 0.08838834764831845
    layout: TND
    sparseMode: 3
    preTokens: 2147483647
    nextTokens: 2147483647
    dQueryIndex: {shape: [1, 8, 128], dtype: FLOAT16}
    dKeyIndex: {shape: [1, 1, 128], dtype: FLOAT16}
    dWeights: {shape: [1, 8], dtype: FLOAT16}
    loss: {shape: [1], dtype: FLOAT}
  result: {}  # the page prints none, and its softmaxMax is not that of its data
errata:
  actualSeqLengthsQuery: >-
    The page says that the lengths add up to T1. They are taken as running totals, as the page of
    aclnnDenseLightningIndexerSoftmaxLse has them, and as null in BSND, which has no T1.
  queryRope: The formula leaves the rotary parts out. Their product is added to that of query and key, as in MLA.
  queryIndex: >-
    The page allows any S1 and S2, but the operator that gives softmaxMaxIndex takes no more queries than keys. Other
    calls are open.
earlier:
  "9.1": {products: [a3, a2]}
  "8.5": {page: null}
