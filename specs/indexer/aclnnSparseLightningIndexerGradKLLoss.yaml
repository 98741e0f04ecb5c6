format: 1
op: aclnnSparseLightningIndexerGradKLLoss
extends: indexer
page: ops-transformer/attention/sparse_lightning_indexer_grad_kl_loss/docs/aclnnSparseLightningIndexerGradKLLoss.md
header: aclnn_sparse_lightning_indexer_grad_kl_loss.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  queryIndex: {in: tensor, like: query, dtype: query.dtype}
  keyIndex: {in: tensor, like: query, dtype: query.dtype}
  weights: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], strided: true, shape: "queryIndex.shape[:-1]"}
  sparseIndices: {in: tensor, dtypes: [INT32], rank: [3, 4], strided: true, values: {duplicates: false}}
  softmaxMax: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, shape: by_head, values: {duplicates: false}}
  softmaxSum: {in: tensor, like: softmaxMax, shape: by_head, values: {duplicates: false}}
  queryRope: {in: tensor, like: query, dtype: query.dtype}
  keyRope: {in: tensor, like: query, dtype: query.dtype}
  actualSeqLengthsQuery: {in: int_array, optional: true}
  actualSeqLengthsKey: {in: int_array, optional: true}
  scaleValue: {in: double}
  layout: {in: string, choices: [BSND, TND]}
  sparseMode: {in: int64, choices: [3]}
  pre_tokens: {in: int64, choices: [2147483647, 9223372036854775807]}
  next_tokens: {in: int64, choices: [2147483647, 9223372036854775807]}
  deterministic: {in: bool}  # without effect
  dQueryIndex: {out: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], dtype: query.dtype, shape: queryIndex.shape}
  dKeyIndex: {out: tensor, like: dQueryIndex, dtype: query.dtype, shape: keyIndex.shape}
  dWeights: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], dtype: weights.dtype, shape: weights.shape}
  loss: {out: tensor, dtypes: [FLOAT], rank: 1, shape: "[1]"}
let:
  head_pairs: "[[main, own] for main in [32, 64, 128] for own in [8, 16, 32, 64]] + ([[48, 24]] if product == '950' else [])"
  most: "[null, null, null] if product == '950' else [256, 32768, 1048576]"
  slack: product != '950'
  kept: sparseIndices.shape[-1]
rules:
  batch-within-limit: {products: [a3, a2]}
  queries-within-limit: {products: [a3, a2]}
  keys-within-limit: {products: [a3, a2]}
  one-attention-key-head:
    holds: key.shape[-2] == 1
    says: N2 is 1
    witness: {fixed: "[['main_key_heads', 2]]"}
  attention-depth-is-512:
    holds: query.shape[-1] == 512
    says: the D of query is 512
    witness: {fixed: "[['main_depth', 256]]"}
  indices-for-each:
    holds: sparseIndices.shape[:-1] == rows + [keyIndex.shape[-2]] and kept > 0
    says: sparseIndices has a row for each query, which is not empty
  kept-count:
    holds: kept % 1024 == 0 and 1024 <= kept <= 8192
    says: K is a multiple of 1,024, up to 8,192
    witness: {fixed: "[['count', 512]]"}
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  # The page does not say whether the rotary parts and the layout are required.
  161001:
    [query-null, key-null, queryIndex-null, keyIndex-null, weights-null, sparseIndices-null, softmaxMax-null,
     softmaxSum-null, dQueryIndex-null, dKeyIndex-null, dWeights-null, loss-null]
  161002:
    [query-dtype, key-dtype, queryIndex-dtype, keyIndex-dtype, weights-dtype, sparseIndices-dtype, softmaxMax-dtype,
     softmaxSum-dtype, queryRope-dtype, keyRope-dtype, query-format, key-format, queryIndex-format, keyIndex-format,
     weights-format, sparseIndices-format, softmaxMax-format, softmaxSum-format, queryRope-format, keyRope-format]
  361001: [runtime-works]
compared: [head-count, attention-head-count, kept-count]
dims:
  kept: kept
draw:
  weights.dtype: weights_dtype
sample: indexer_sample.with_attention(lead.rank, names, head_pairs, most, fixed, true, slack)
data: indexer_data.for_attention(call, names, attention, sparseIndices)
kernel: indexer_kernel.towards_attention(call, attention, sparseIndices)
faults:
  mask-one-token-late: null
oracle: indexer_training.towards_attention(call, attention, sparseIndices)
example:
  args:
    query: {shape: [1, 64, 512], dtype: FLOAT16}
    key: {shape: [1, 1, 512], dtype: FLOAT16}
    queryIndex: {shape: [1, 32, 128], dtype: FLOAT16}
    keyIndex: {shape: [1, 1, 128], dtype: FLOAT16}
    weights: {shape: [1, 32], dtype: FLOAT16}
    sparseIndices: {shape: [1, 1, 2048], dtype: INT32}
    softmaxMax: {shape: [1, 1, 64], dtype: FLOAT}
    softmaxSum: {shape: [1, 1, 64], dtype: FLOAT}
    queryRope: {shape: [1, 64, 64], dtype: FLOAT16}
    keyRope: {shape: [1, 1, 64], dtype: FLOAT16}
    actualSeqLengthsQuery: [1]
    actualSeqLengthsKey: [1]
    scaleValue: 0.04419417382415922
    layout: TND
    sparseMode: 3
    pre_tokens: 2147483647
    next_tokens: 2147483647
    deterministic: false
    dQueryIndex: {shape: [1, 32, 128], dtype: FLOAT16}
    dKeyIndex: {shape: [1, 1, 128], dtype: FLOAT16}
    dWeights: {shape: [1, 32], dtype: FLOAT16}
    loss: {shape: [1], dtype: FLOAT}
  result: {}  # the page prints none, and its softmaxMax is not that of its data
errata:
  actualSeqLengthsQuery: >-
    The page says that the lengths add up to T1. They are taken as running totals, as the page of
    aclnnDenseLightningIndexerSoftmaxLse has them, and as null in BSND, which has no T1.
  queryRope: The formula leaves the rotary parts out. Their product is added to that of query and key, as in MLA.
  query: The table refuses an empty query, and the constraints have it return at once. Such a call is open.
  sparseIndices: >-
    The formula does not use them, and calls S a softmax. As on the page of aclnnSparseLightningIndexerKLLossGrad, both
    distributions are over the keys that they name, -1 names none, and S is the product of queryIndex and keyIndex.
  pre_tokens: The page does not describe it or next_tokens. The example's value and the indexer's default are valid.
earlier:
  "9.1":
    let: {most: "[128 if product == '950' else 256, 8192, 524288]"}
    rules:
      batch-within-limit: {products: null}
      queries-within-limit: {products: null}
      keys-within-limit: {products: null}
  "9.0":
    deterministic_on_request: false
    params:
      query key queryIndex keyIndex weights sparseIndices softmaxMax softmaxSum queryRope keyRope: {strided: false}
    let:
      head_pairs: "[[main, own] for main in [32, 64, 128] for own in ([32, 64] if product == '950' else [8, 16, 32, 64])]"
      most: "[128 if product == '950' else 256, 8192, 131072]"
      slack: "false"
  "8.5": {page: null}
