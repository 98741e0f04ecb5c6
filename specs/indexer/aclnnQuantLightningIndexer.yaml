format: 1
op: aclnnQuantLightningIndexer
extends: indexer
page: ops-transformer/attention/quant_lightning_indexer/docs/aclnnQuantLightningIndexer.md
header: aclnn_quant_lightning_indexer.h
products: ["950", a3, a2]
params:
  query:
    in: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, HIFLOAT8]
    except: {a3: [FLOAT8_E4M3FN, HIFLOAT8]}
    unclear: {a2: [FLOAT8_E4M3FN, HIFLOAT8]}
    rank: [3, 4]
  key: {in: tensor, like: query, strided: true, dtype: query.dtype}
  weights:
    {in: tensor, dtypes: [FLOAT16, BF16], except: {a3: [BF16]}, unclear: {a2: [BF16]}, rank: [2, 3], shape: "query.shape[:-1]"}
  queryDequantScale:
    {in: tensor, dtypes: [FLOAT, FLOAT16], except: {a3: [FLOAT]}, unclear: {a2: [FLOAT]}, rank: [2, 3], shape: weights.shape}
  keyDequantScale: {in: tensor, like: queryDequantScale, strided: true, shape: "key.shape[:-1]"}
  actualSeqLengthsQueryOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  actualSeqLengthsKeyOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  queryQuantMode: {in: int64, choices: [0]}
  keyQuantMode: {in: int64, choices: [0]}
  layoutQueryOptional: {in: string, choices: [BSND, TND]}
  layoutKeyOptional: {in: string, choices: [BSND, TND, PA_BSND]}
  sparseCount: {in: int64}
  sparseMode: {in: int64, choices: [0, 3]}
  preTokens: {in: int64, choices: [9223372036854775807]}
  nextTokens: {in: int64, choices: [9223372036854775807]}
  out: {out: tensor, dtypes: [INT32], rank: [3, 4], shape: selected}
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
  head_counts: "[8, 16, 24, 32, 64] if product == '950' else [16, 24, 32, 64]"
  large_counts: "[]"
  scales: "[queryDequantScale, keyDequantScale]"
  cached: "[key, keyDequantScale]"
  # Of the weights and the two scales.
  combinations: >-
    ([] if query.dtype == HIFLOAT8 else [[FLOAT16, FLOAT16, FLOAT16]]) + ([] if query.dtype == INT8 else [[BF16, FLOAT,
    FLOAT]])
rules:
  totals-only-when-packed: null
  dtypes-combine:
    holds: "[weights.dtype, queryDequantScale.dtype, keyDequantScale.dtype] in combinations"
    products: ["950"]
    says: weights and the scales have dtypes that the page lists for that of query
errors:
  161001: [query-null, key-null, weights-null, queryDequantScale-null, keyDequantScale-null, out-null]
  # The row also names attributes, but only for their dtype and format, so a wrong value is open.
  161002:
    [query-dtype, key-dtype, weights-dtype, queryDequantScale-dtype, keyDequantScale-dtype,
     actualSeqLengthsQueryOptional-dtype, actualSeqLengthsKeyOptional-dtype, out-dtype, query-format, key-format,
     weights-format, queryDequantScale-format, keyDequantScale-format, actualSeqLengthsQueryOptional-format,
     actualSeqLengthsKeyOptional-format, out-format]
compared: [head-count, kept-count, block-size]
independent: 0 if layout_k == 'BSND' else []
draw:
  wide: lead.dtype == HIFLOAT8 or lead.dtype == FLOAT8_E4M3FN and chance(0.5)
  weights.dtype: BF16 if wide else FLOAT16
  queryDequantScale.dtype: FLOAT if wide else FLOAT16
  keyDequantScale.dtype: FLOAT if wide else FLOAT16
sample: indexer_sample.first_top(lead.rank, names, head_counts, large_counts, true, fixed, quantised=true)
data: indexer_data.for_top(call, names, scales=scales)
kernel: indexer_kernel.top(call, kept, BF16, scales, alone=true)
faults:
  used-keys-ignored: specialised-path
  scale-of-first-head: specialised-path
  key-scales-from-the-start: specialised-path
oracle: indexer_top.top(call, kept, BF16, scales=scales, alone=true)
example:
  args:
    query: {shape: [2, 64, 16, 128], dtype: FLOAT8_E4M3FN}
    key: {shape: [32, 16, 1, 128], dtype: FLOAT8_E4M3FN}
    weights: {shape: [2, 64, 16], dtype: BF16}
    queryDequantScale: {shape: [2, 64, 16], dtype: FLOAT}
    keyDequantScale: {shape: [32, 16, 1], dtype: FLOAT}
    actualSeqLengthsQueryOptional: null
    actualSeqLengthsKeyOptional: {shape: [2], dtype: INT32, data: [256, 512]}
    blockTableOptional: {shape: [2, 32], dtype: INT32}
    queryQuantMode: 0
    keyQuantMode: 0
    layoutQueryOptional: BSND
    layoutKeyOptional: PA_BSND
    sparseCount: 2048
    sparseMode: 3
    preTokens: 9223372036854775807
    nextTokens: 9223372036854775807
    out: {shape: [2, 64, 1, 2048], dtype: INT32}
  result: {}  # the page prints none, and its data is constant
errata:
  weights.dtypes: &a2 The page supports A2, but lists dtypes only for A3 and 950. Those of A3 are valid there, and the others open.
  queryDequantScale.dtypes: *a2
  query: N1 is "at most 64/32/24/16". Those four counts are valid, and others are open.
  out: >-
    The page gives the keys no order, so any passes. Nor does it say what follows them where a query sees too few, or in
    what precision they are ranked. V2 fills with -1, and gives its scores in BF16.
earlier:
  "9.1": {products: ["950"]}
  "9.0": {page: null}
