format: 1
op: aclnnQuantLightningIndexerV2
extends: indexer
page: ops-transformer/attention/quant_lightning_indexer_v2/docs/aclnnQuantLightningIndexerV2.md
header: aclnn_quant_lightning_indexer_v2.h
products: ["950", a3, a2]
params:
  query:
    in: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1]
    except: {a3 a2: [FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1]}
    rank: [3, 4]
  key: {in: tensor, like: query, strided: true, dtype: query.dtype}
  weights: {in: tensor, dtypes: [FLOAT16, FLOAT], except: {a3 a2: [FLOAT]}, rank: [2, 3], shape: "query.shape[:-1]"}
  queryDequantScale:
    in: tensor
    dtypes: [FLOAT16, FLOAT, FLOAT8_E8M0]
    except: {a3 a2: [FLOAT, FLOAT8_E8M0]}
    rank: [1, 5]
    shape: "[1] if quantMode == 4 else query.shape[:-1] + groups"
  keyDequantScale:
    {in: tensor, like: queryDequantScale, strided: true, shape: "[1] if quantMode == 4 else key.shape[:-1] + groups"}
  cuSeqLensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cuSeqLensKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cmpResidualKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  outputIdxOffsetOptional: {in: tensor, optional: true, dtypes: [INT32], rank: [2, 3], shape: "selected[:-1]"}
  metadataOptional:
    in: tensor
    dtypes: [INT32]
    rank: 1
    shape: "[1024]"
    output_of: >-
      aclnnQuantLightningIndexerV2Metadata(cuSeqLensQOptional, cuSeqLensKOptional, sequsedQOptional, sequsedKOptional,
      cmpResidualKOptional, heads, 1, 128, topk, quantMode, batch, maxSeqlenQOptional if packed else longest_q,
      longest_k if layout_k == 'BSND' else -1, layout_q, 'PA_BBND' if paged else layout_k, mask, ratio, made)
  topk: {in: int64}
  quantMode: {in: int64, choices: [1, 2, 3, 4, 5]}
  maxSeqlenQOptional: {in: int64}
  layoutQOptional: {in: string, choices: [BSND, TND]}
  layoutKOptional: {in: string, choices: [BSND, TND, PA_BSND, PA_BBND]}
  maskModeOptional: {in: int64, choices: [0, 3]}
  cmpRatioOptional: {in: int64}
  returnValueOptional: {in: int64, choices: [0, 1]}
  sparseIndicesOut: {out: tensor, dtypes: [INT32], rank: [3, 4], shape: selected}
  sparseValuesOut: {out: tensor, dtypes: [BF16], shape: "selected if returnValueOptional else [0]"}
let:
  iq: query
  ik: key
  iw: weights
  totals_q: cuSeqLensQOptional
  totals_k: cuSeqLensKOptional
  used_q: sequsedQOptional
  used_k: sequsedKOptional
  kept: topk
  names: >-
    ['query', 'key', 'weights', 'cuSeqLensQOptional', 'cuSeqLensKOptional', 'sequsedQOptional', 'sequsedKOptional',
     'cmpResidualKOptional', 'blockTableOptional']
  full: product == '950'
  layout_q: layoutQOptional
  layout_k: layoutKOptional
  mask: maskModeOptional
  ratio: cmpRatioOptional
  head_counts: range(1, 65) if full else [64]
  most_kept: 8192 if full else 2048
  large_counts: "[2049, 5000, 8192] if full else []"
  groups: "[query.shape[-1] // 64, 2] if quantMode in [3, 5] else []"
  scales: "[queryDequantScale, keyDequantScale]"
  cached: "[key, keyDequantScale]"
  # The dtypes of the codes, the weights and the scales, by quantMode.
  modes: >-
    [[FLOAT8_E4M3FN, FLOAT, FLOAT], [INT8, FLOAT16, FLOAT16], [FLOAT8_E4M3FN, FLOAT, FLOAT8_E8M0], [HIFLOAT8, FLOAT, FLOAT],
     [FLOAT4_E2M1, FLOAT, FLOAT8_E8M0]]
rules:
  longest-query:
    holds: maxSeqlenQOptional == -1 or (longest_q <= maxSeqlenQOptional <= iq.shape[0] if packed else maxSeqlenQOptional == longest_q)
    says: maxSeqlenQOptional is -1, or the length of the longest sequence of queries
  dtypes-of-mode:
    holds: all([query.dtype, weights.dtype, scale.dtype] == modes[quantMode - 1] for scale in scales)
    when: 1 <= quantMode <= 5 and (full or quantMode != 2)
    says: the codes, weights and scales have the dtypes of quantMode
  paged-as-named-here:
    holds: layout_k != 'PA_BBND'
    says: the paged layout is called PA_BSND, as on this page
  only-paged: {holds: paged, products: [a3, a2], says: the keys are in a paged cache}
  ratio-power-of-two:
    holds: ratio in [1, 2, 4, 8, 16, 32, 64, 128]
    products: [a3, a2]
    says: cmpRatioOptional is a power of 2
  no-offset:
    holds: outputIdxOffsetOptional is null
    products: [a3, a2]
    says: outputIdxOffsetOptional is null
    witness: {outputIdxOffsetOptional: "selected[:-1]"}
  no-values: {holds: returnValueOptional == 0, products: [a3, a2], says: returnValueOptional is 0}
errors:
  161001:
    [query-null, key-null, weights-null, queryDequantScale-null, keyDequantScale-null, sparseIndicesOut-null,
     sparseValuesOut-null]
  # The row also names attributes, but only for their dtype and format, so a wrong value is open.
  161002:
    [query-dtype, key-dtype, weights-dtype, queryDequantScale-dtype, keyDequantScale-dtype, cuSeqLensQOptional-dtype,
     cuSeqLensKOptional-dtype, sequsedQOptional-dtype, sequsedKOptional-dtype, cmpResidualKOptional-dtype,
     blockTableOptional-dtype, metadataOptional-dtype, sparseIndicesOut-dtype, sparseValuesOut-dtype, query-format,
     key-format, weights-format, queryDequantScale-format, keyDequantScale-format, cuSeqLensQOptional-format,
     cuSeqLensKOptional-format, sequsedQOptional-format, sequsedKOptional-format, cmpResidualKOptional-format,
     blockTableOptional-format, metadataOptional-format, sparseIndicesOut-format, sparseValuesOut-format]
compared: [block-size, paged-as-named-here]
draw:
  mode: pick([place + 1 for place, one in enumerate(modes) if one[0] == lead.dtype] or [2])
  quantMode: mode
  weights.dtype: modes[mode - 1][1]
  queryDequantScale.dtype: modes[mode - 1][2]
  keyDequantScale.dtype: modes[mode - 1][2]
  returnValueOptional: pick([1, 1, 0]) if full else 0
sample: >-
  indexer_sample.second_top(lead.rank, names,
  ['layoutQOptional', 'layoutKOptional', 'maskModeOptional', 'cmpRatioOptional', 'maxSeqlenQOptional'], head_counts,
  large_counts, [1, 1, 2, 4, 4, 128, 3 if full else 8], ['PA_BSND'], full, fixed, mode)
data: indexer_data.for_top(call, names, maxSeqlenQOptional, scales, outputIdxOffsetOptional)
kernel: indexer_kernel.top(call, kept, BF16, scales, outputIdxOffsetOptional, scored=returnValueOptional == 1)
faults:
  residual-ignored: specialised-path
  scale-of-first-head: specialised-path
  key-scales-from-the-start: specialised-path
oracle: >-
  indexer_top.top(call, kept, BF16, 'sparseIndicesOut' if returnValueOptional else null, true, scales,
  outputIdxOffsetOptional)
example:
  args:
    query: {shape: [2, 4, 64, 128], dtype: FLOAT8_E4M3FN}
    key: {shape: [2, 8, 1, 128], dtype: FLOAT8_E4M3FN}
    weights: {shape: [2, 4, 64], dtype: FLOAT}
    queryDequantScale: {shape: [2, 4, 64], dtype: FLOAT}
    keyDequantScale: {shape: [2, 8, 1], dtype: FLOAT}
    cuSeqLensQOptional: null
    cuSeqLensKOptional: null
    sequsedQOptional: null
    sequsedKOptional: null
    cmpResidualKOptional: null
    blockTableOptional: null
    outputIdxOffsetOptional: null
    metadataOptional: {shape: [1024], dtype: INT32}
    topk: 512
    quantMode: 1
    maxSeqlenQOptional: -1
    layoutQOptional: BSND
    layoutKOptional: BSND
    maskModeOptional: 0
    cmpRatioOptional: 1
    returnValueOptional: 1
    sparseIndicesOut: {shape: [2, 4, 1, 512], dtype: INT32}
    sparseValuesOut: {shape: [2, 4, 1, 512], dtype: BF16}
  result: {}  # the page prints none, and its data is constant
errata:
  layoutKOptional: >-
    This page calls the paged layout PA_BSND. Those of the Metadata operator and of the PyTorch interface call it
    PA_BBND, which is open, and judged if accepted.
  cmpRatioOptional: >-
    The page does not say where the mask lies among compressed keys. The pages of the PyTorch
    interface do: S2 * ratio + residual tokens came before compression, and a key is seen once all its tokens are.
  sparseIndicesOut: >-
    The page gives the keys no order, so any passes. Its "invalid value" is -1 on the page of the PyTorch interface.
earlier:
  "9.1": {page: null}
