format: 1
op: aclnnFusedInferAttentionScoreV5
extends: infer_attention
page: ops-transformer/attention/fused_infer_attention_score/docs/aclnnFusedInferAttentionScoreV5.md
header: aclnn_fused_infer_attention_score_v5.h
products: ["950"]
deterministic: false
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, INT8, HIFLOAT8, FLOAT8_E4M3FN], rank: [3, 4]}
  key:
    in: tensor_list
    dtypes: [FLOAT16, BF16, INT8, HIFLOAT8, FLOAT8_E4M3FN, INT4, INT32, FLOAT4_E2M1]
    unclear: {"950": [INT32]}  # the table has it only in brackets, as eight of INT4
    rank: [3, 5]
    dtype: cache_dtype
  value: {in: tensor_list, like: key, dtype: cache_dtype}
  pseShiftOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL, INT8, UINT8]
    formats: [ND, NCHW, NHWC, NCDHW]
    unclear: {"950": [NCHW, NHWC, NCDHW]}  # which the constraints have, and the table lacks
    rank: [2, 4]
    tables: [[2048, 2048], [1, 2048, 2048], [1, 1, 2048, 2048]]
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  deqScale1Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT]}
  quantScale1Optional: {in: tensor, optional: true, dtypes: [FLOAT]}
  deqScale2Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT]}
  quantScale2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  quantOffset2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  antiquantScaleOptional: {in: tensor, optional: true, dtype: query.dtype}  # not supported
  antiquantOffsetOptional: {in: tensor, optional: true, dtype: query.dtype}  # not supported
  blockTableOptional:
    {in: tensor, optional: true, dtypes: [INT32], rank: 2, values: {index_below: "cache.shape[0]"}}
  queryPaddingSizeOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  kvPaddingSizeOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  keyAntiquantScaleOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, BF16, FLOAT, FLOAT8_E8M0]
    rank: [1, 6]
    dtype: key_scale_dtype
  keyAntiquantOffsetOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 4], dtype: key_scale_dtype}
  valueAntiquantScaleOptional:
    {in: tensor, optional: true, like: keyAntiquantScaleOptional, dtype: value_scale_dtype}
  valueAntiquantOffsetOptional:
    {in: tensor, optional: true, like: keyAntiquantOffsetOptional, dtype: value_scale_dtype}
  keySharedPrefixOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16, INT8, INT4, INT32], rank: [3, 4]}
  valueSharedPrefixOptional: {in: tensor, optional: true, like: keySharedPrefixOptional}
  actualSharedPrefixLenOptional: {in: int_array, optional: true}
  queryRopeOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype}
  keyRopeOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype}
  keyRopeAntiquantScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16]}  # reserved
  dequantScaleQueryOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  learnableSinkOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 1, dtype: query.dtype}
  qStartIdxOptional: {in: int_array, optional: true}
  kvStartIdxOptional: {in: int_array, optional: true}
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout:
    in: string
    choices:
      [BSH, BNSD, BSND, BNSD_BSND, BSH_BNSD, BSND_BNSD, BSH_NBSD, BSND_NBSD, BNSD_NBSD, TND, NTD, TND_NTD,
       NTD_TND]
  numKeyValueHeads: {in: int64}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4]}
  innerPrecise: {in: int64, choices: [0, 1, 2, 3]}
  blockSize: {in: int64}
  antiquantMode: {in: int64}  # not supported
  softmaxLseFlag: {in: bool}
  keyAntiquantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5, 6]}
  valueAntiquantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5, 6, 8]}
  queryQuantMode: {in: int64, choices: [0, 3, 6]}
  pseType: {in: int64, choices: [0]}
  attentionOut:
    out: tensor
    dtypes: [FLOAT16, BF16, INT8, FLOAT8_E4M3FN, HIFLOAT8]
    rank: [3, 4]
    dtype: query.dtype
    shape: output_shape
  softmaxLse: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 4]}
let:
  api: "'V4'"  # whose drawn calls and names it shares
  kinds: >-
    ['decode', 'decode', 'prefill', 'prefill', 'heads-first', 'unequal', 'packed', 'packed', 'packed',
    'latent', 'roped', 'int8-decode', 'int8-decode', 'int8-prefill']
  product_choices: "[['joint', false], ['most_heads', 1024]]"
  sink: learnableSinkOptional
  window: "[preTokens, nextTokens]"  # also for one query
  turned: inputLayout in ['BSH_BNSD', 'BSND_BNSD', 'NTD', 'NTD_TND']
  value_sizes: "[head_size] if paged or roped or quantised else [head_size, value_size]"
  decoding_masks: "[[batch, 1], [batch, 1, 1], [1, 1], [1, 1, 1]]"
  prefill_masks: "[[1], [batch], [1, 1], [batch, 1]]"
  packed_modes: "[0, 3, 4] if latent else [0, 2, 3, 4]"
  cache_ranks: "[] if source == 'NTD' else [3, 4, 5] if not quantised else [3, 4] if source == 'BNSD' else [3]"
  block_fits: >-
    blockSize % 32 == 0 and blockSize <= 512 if quantised
    else blockSize % 16 == 0 and blockSize <= 1024 if roped or head_size in [64, 128]
    else blockSize % 16 == 0 and blockSize <= 512 if queries == 1
    else blockSize % 128 == 0 and blockSize <= 1024
  key_scale_dtype: FLOAT if valueAntiquantMode == 1 else query.dtype
rules:
  heads-at-most-256: null
  length-within-limit: null
  packed-sizes: null
  packed-precision: null
  statistic-in-this-mode: null
  head-size-aligned:
    holds: head_size % 16 == 0
    when: inputLayout == 'BNSD_BSND'
    says: in BNSD_BSND, D is a multiple of 16
    witness:
      forced: >-
        [['kind', 'prefill'], ['layout', 'BNSD_BSND'], ['step', 1], ['head_size', 40], ['paged', false]]
  layout-for-several-queries:
    when: inputLayout == 'BNSD_BSND' and quantised
    says: over an INT8 cache, BNSD_BSND has more than one query
    witness: {forced: "[['kind', 'int8-decode'], ['layout', 'BNSD_BSND']]"}
  cache-order:
    witness: {forced: "[['kind', 'int8-decode'], ['paged', true], ['layout', 'BSND'], ['cache_rank', 4]]"}
  mask-for-mode:
    holds: mode == 0 or (mask is not null and (mode == 1 or not (decoding and quantised)))
    says: a sparse mode has a mask, and a single query over an INT8 cache has no compressed one
  band-not-empty: {when: "mode in [0, 4] and mask is not null"}
  packed-mode: {witness: {forced: "[['kind', 'packed'], ['mode', 1]]"}}
  key-length-for-each:
    holds: key_given is null or len(key_given) == batch
    says: actualSeqLengthsKvOptional has B lengths, though the table allows one or more
  turned-sizes:
    holds: sizes in [[64, 64], [128, 128], [192, 128]] and not quantised and not (paged and not packed)
    when: turned
    says: these layouts have a D of 64 or 128, or 192 with 128 for the value, and a plain cache
    witness: {forced: "[['kind', 'heads-first'], ['sizes', [80, 80]]]"}
  unequal-sizes:
    holds: >-
      bias is null and mode in [0, 2, 3] and (sizes == [192, 128] or 0 < min(sizes) and max(sizes) <= 128
      and source == target and len(key) == 1 and not softmaxLseFlag
      and all(one is null for one in [sink, query_given, key_given]))
    when: value_size != head_size
    says: >-
      a value with a D of its own has no bias and few modes. It is 128 beside 192, or both are at most 128 and
      a mask is the only option
    witness: {forced: "[['kind', 'unequal'], ['bias', true]]"}
  scales-apart:
    holds: antiquantScaleOptional is null and antiquantOffsetOptional is null
    says: the key's and the value's scales are given apart
    witness: {antiquantScaleOptional: "[2]"}
  offsets-fit-scales:
    witness: {forced: "[['kind', 'int8-decode']]", antiquantOffsetOptional: null, keyAntiquantOffsetOptional: "[3]"}
  sink-for-each-head:
    holds: >-
      sink.shape == [numHeads] and head_size in [64, 128, 192] and value_size in [64, 128] and innerPrecise == 0
      and bias is null and not quantised
    when: sink is not null
    says: there is a sink for each head, beside a usual D, with innerPrecise 0, no bias and no INT8
    witness: {learnableSinkOptional: "[1025]"}
  query-not-quantised:
    holds: queryQuantMode == 0
    says: queryQuantMode is 0 for a query that is not quantised, as in the example
  starts-at-zero:
    holds: all(not one or one == [0] for one in [qStartIdxOptional, kvStartIdxOptional])
    says: no start index is other than 0, since the page gives those no meaning
    witness: {qStartIdxOptional: "[1]"}
untestable:
  "dequantScaleQueryOptional-*": any such tensor puts a call in a mode that is left out
  "antiquant*Optional-same-dtype": the page does not support this parameter, and gives it no dtype
  "antiquant*Optional-contiguous": the page does not support this parameter, and says nothing of its views
  "antiquant*Optional-format": the page does not support this parameter, and gives it no format
  "antiquant*Optional-rank-max": the page does not support this parameter, and gives it no shape
left_out:
  scaled-query: {when: dequantScaleQueryOptional is not null, says: the scales of a quantised query}
  small-float-query: {when: "query.dtype in [HIFLOAT8, FLOAT8_E4M3FN]", says: a query of 8-bit floats}
  small-float-output: {when: "attentionOut.dtype in [HIFLOAT8, FLOAT8_E4M3FN]", says: an output of 8-bit floats}
  narrow-key:
    when: any(one.dtype in [INT4, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1] for one in key)
    says: a key of INT4 or small floats
  narrow-value:
    when: any(one.dtype in [INT4, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1] for one in value)
    says: a value of INT4 or small floats
  scales-by-group:
    when: >-
      keyAntiquantMode == 6 or valueAntiquantMode in [6, 8] or any(one is not null and one.dtype == FLOAT8_E8M0
      for one in [keyAntiquantScaleOptional, valueAntiquantScaleOptional])
    says: scales for groups of elements
allows:
  "zeros-if-*heads*-past-300": null
  "zeros-if-*group*-past-300": null
  "zeros-if-*heads*group*-past-64": null
draw:
  dequantScaleQueryOptional: "null"
  qStartIdxOptional: maybe([0])
  kvStartIdxOptional: qStartIdxOptional
faults:
  sink-ignored: dispatch
  sink-of-first-head: specialised-path
  sink-in-every-split: tail
compared: [head-size-aligned, layout-for-several-queries, cache-order, layout-for-latent, key-length-for-each]
errors:
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShiftOptional-dtype, attenMaskOptional-dtype, attentionOut-dtype,
     query-format, key-format, value-format, pseShiftOptional-format, attenMaskOptional-format,
     attentionOut-format]
  361001: [runtime-works]
independent: 0 if is_plain and (softmaxLse is null or softmaxLseFlag) else []
kernel: infer_kernel.kernel(call, attentionOut, statistic)
oracle: infer.fused(call, attentionOut, statistic, empty_gives_infinity)
example:
  args:
    query: {shape: [1, 2, 1, 16], dtype: FLOAT16}
    key: [{shape: [1, 2, 16, 16], dtype: FLOAT16}]
    value: [{shape: [1, 2, 16, 16], dtype: FLOAT16}]
    pseShiftOptional: null
    attenMaskOptional: null
    actualSeqLengthsOptional: null
    actualSeqLengthsKvOptional: null
    deqScale1Optional: null
    quantScale1Optional: null
    deqScale2Optional: null
    quantScale2Optional: null
    quantOffset2Optional: null
    antiquantScaleOptional: null
    antiquantOffsetOptional: null
    blockTableOptional: null
    queryPaddingSizeOptional: null
    kvPaddingSizeOptional: null
    keyAntiquantScaleOptional: null
    keyAntiquantOffsetOptional: null
    valueAntiquantScaleOptional: null
    valueAntiquantOffsetOptional: null
    keySharedPrefixOptional: null
    valueSharedPrefixOptional: null
    actualSharedPrefixLenOptional: null
    queryRopeOptional: null
    keyRopeOptional: null
    keyRopeAntiquantScaleOptional: null
    dequantScaleQueryOptional: null
    learnableSinkOptional: null
    qStartIdxOptional: null
    kvStartIdxOptional: null
    numHeads: 2
    scaleValue: 0.25
    preTokens: 65535
    nextTokens: 65535
    inputLayout: BNSD
    numKeyValueHeads: 2
    sparseMode: 0
    innerPrecise: 1
    blockSize: 0
    antiquantMode: 0
    softmaxLseFlag: false
    keyAntiquantMode: 0
    valueAntiquantMode: 0
    queryQuantMode: 0
    pseType: 0
    attentionOut: {shape: [1, 2, 1, 16], dtype: FLOAT16}
    softmaxLse: null
  result: {}  # the page prints none
errata:
  keyAntiquantScaleOptional: >-
    The page has no formula. By the design note of IncreFlashAttention, a code stands for
    (code + offset) * scale.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  softmaxLse.rank: >-
    Where it is not asked for, the notes allow any tensor, and torch_npu passes one of one axis.
  learnableSinkOptional: >-
    The page has no formula. A sink is one more score of each query, which has no value, as in gpt-oss. The
    log-sum-exp may count it or not.
earlier:
  "9.1":
    rules:
      latent-heads:
        holds: numHeads in powers
        when: latent
        says: a latent cache serves a power of two of heads, up to 128
        witness: {forced: "[['kind', 'latent'], ['group', 24]]"}
  "9.0":
    params:
      learnableSinkOptional: {dtypes: [BF16]}
      pseType: {choices: [0, 2, 3]}
      keyAntiquantMode valueAntiquantMode: {choices: [0, 1, 2, 3, 4, 5, 6, 7]}
      antiquantScaleOptional antiquantOffsetOptional: {dtypes: [FLOAT16, BF16, FLOAT]}
    let: {empty_gives_infinity: "true"}
    deterministic: true
    draw: {pseType: "0"}
    untestable:
      "antiquant*Optional-dtype": any such tensor puts a call in a mode that is left out
    left_out:
      generated-bias: {when: "pseType in [2, 3]", says: a bias that is generated from slopes}
      scales-by-block: {when: "7 in [keyAntiquantMode, valueAntiquantMode]", says: scales for blocks of FLOAT8}
      joint-scales:
        when: antiquantScaleOptional is not null or antiquantOffsetOptional is not null
        says: the key's and the value's scales in one tensor, which later releases drop
    rules:
      scales-apart: null
      key-length-for-each: null
      mask-for-mode:
        holds: mode == 0 or (mask is not null and (mode == 1 or not decoding))
        says: a sparse mode has a mask, and a single query has no compressed one
      few-heads:
        holds: numHeads <= min(256, 64 * key_heads)
        when: quantised or latent
        says: over an INT8 or a latent cache, N is at most 256, and at most 64 heads share a key
        witness: {forced: "[['kind', 'latent'], ['group', 128]]"}
      latent-queries:
        holds: queries <= 16
        when: latent
        says: a latent cache serves up to 16 queries of each sequence
        witness: {forced: "[['kind', 'latent'], ['single', false], ['queries', 17], ['group', 2]]"}
      plain-when-turned:
        holds: not quantised and (not turned or (bias is null and len(key) == 1))
        when: source != target
        says: an output in another layout has no INT8 cache, and with the heads first no bias and one key
        witness: {forced: "[['kind', 'heads-first'], ['bias', true], ['sizes', [64, 64]]]"}
      length-within-limit:
        holds: max(tokens, keys) <= 20971520
        when: not decoding
        says: S is at most 20,971,520
    compared: [head-size-aligned, layout-for-several-queries, cache-order, layout-for-latent]
  "8.5": {page: null}
