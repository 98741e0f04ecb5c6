format: 1
op: aclnnFusedInferAttentionScoreV3
extends: infer_attention
page: ops-transformer/attention/fused_infer_attention_score/docs/aclnnFusedInferAttentionScoreV3.md
header: aclnn_fused_infer_attention_score_v3.h
products: [a3, a2]
params:
  query:
    {in: tensor, dtypes: [FLOAT16, BF16, INT8, HIFLOAT8, FLOAT8_E4M3FN], unclear: {a3 a2: [HIFLOAT8,
     FLOAT8_E4M3FN]}, rank: [3, 4]}
  key:
    in: tensor_list
    dtypes: [FLOAT16, BF16, INT8, INT4, INT32, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1]
    unclear: {a3 a2: [INT32, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1]}
    rank: [3, 5]
    dtype: cache_dtype
  value: {in: tensor_list, like: key, dtype: cache_dtype}
  pseShiftOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL, INT8, UINT8]
    rank: [2, 4]
    tables: [[2048, 2048], [1, 2048, 2048], [1, 1, 2048, 2048]]
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  deqScale1Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT]}
  quantScale1Optional: {in: tensor, optional: true, dtypes: [FLOAT]}
  deqScale2Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT]}
  quantScale2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  quantOffset2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16]}
  antiquantScaleOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 4], dtype: key_scale_dtype}
  antiquantOffsetOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: key_scale_dtype}
  blockTableOptional:
    {in: tensor, optional: true, dtypes: [INT32], rank: 2, values: {index_below: "cache.shape[0]"}}
  queryPaddingSizeOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  kvPaddingSizeOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  keyAntiquantScaleOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT16, BF16, FLOAT, FLOAT8_E8M0]
    unclear: {a3 a2: [FLOAT8_E8M0]}  # the notes give it to 950 alone
    rank: [1, 4]
    dtype: key_scale_dtype
  keyAntiquantOffsetOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: key_scale_dtype}
  valueAntiquantScaleOptional:
    {in: tensor, optional: true, like: keyAntiquantScaleOptional, dtype: value_scale_dtype}
  valueAntiquantOffsetOptional:
    {in: tensor, optional: true, like: antiquantScaleOptional, dtype: value_scale_dtype}
  keySharedPrefixOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4]}
  valueSharedPrefixOptional: {in: tensor, optional: true, like: keySharedPrefixOptional}
  actualSharedPrefixLenOptional: {in: int_array, optional: true}
  queryRopeOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype}
  keyRopeOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype}
  keyRopeAntiquantScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16]}  # reserved
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout:
    in: string
    choices: [BSH, BNSD, BSND, BNSD_BSND, BSH_NBSD, BSND_NBSD, BNSD_NBSD, TND, TND_NTD, NTD_TND]
  numKeyValueHeads: {in: int64}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4]}
  innerPrecise: {in: int64, choices: [0, 1, 2, 3]}
  blockSize: {in: int64}
  antiquantMode: {in: int64, choices: [0, 1]}
  softmaxLseFlag: {in: bool}
  keyAntiquantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  valueAntiquantMode: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  attentionOut:
    {out: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4], dtype: query.dtype, shape: output_shape}
  softmaxLse: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 4]}
let:
  api: "'V3'"
  kinds: >-
    ['decode', 'decode', 'prefill', 'prefill', 'packed', 'packed', 'latent', 'latent', 'roped', 'int8-decode',
    'int8-prefill']
  cache_ranks: "([3, 4] if source in ['BNSD', 'TND'] else [3]) + ([5] if latent and source != 'BNSD' else [])"
  block_fits: >-
    blockSize == 128 or (blockSize == 16 and queries == 1 and cache.rank < 5) if latent
    else blockSize % 16 == 0 and blockSize <= 128 if packed
    else blockSize <= 512 and blockSize % (run if decoding else 128) == 0
  packed_sizes_fit: >-
    query.dtype == BF16 and sizes in [[128, 128], [192, 128]] if source == 'NTD' else head_size <= 256
  has_statistic: not packed or inputLayout == 'TND'
rules:
  pseShiftOptional-contiguous:
    witness:
      {forced: "[['kind', pick(['decode', 'prefill'])], ['bias', 'shared'], ['mask', false], ['mode', 0]]"}
  rope-layout:
    holds: inputLayout == 'TND' or (inputLayout == 'NTD_TND' and query.dtype == BF16)
    when: roped and not latent
    says: beside a D of 128, the ropes are of packed sequences
    witness: {forced: "[['kind', 'roped'], ['layout', 'BSND']]"}
  latent-queries:
    holds: 1 <= min(query_lengths) and queries <= 16
    when: latent
    says: a latent cache serves 1 to 16 queries of each sequence
    witness: {forced: "[['kind', 'latent'], ['single', false], ['queries', 17], ['group', 2]]"}
  latent-heads:
    holds: not packed or numHeads in [32, 64, 128]
    when: latent
    says: packed queries of a latent cache have 32, 64 or 128 heads
    witness: {forced: "[['kind', 'latent'], ['layout', 'TND'], ['group', 8]]"}
  latent-mode:
    holds: mode == (0 if queries == 1 else 3)
    when: latent
    says: over a latent cache, one query has no mask, and several are causal
    witness: {forced: "[['kind', 'latent'], ['single', false], ['mode', 4]]"}
  heads-first-for-several-queries:
    holds: tokens > 1
    when: target == 'NBSD'
    says: an output in NBSD has more than one query
    witness: {forced: "[['kind', 'latent'], ['layout', 'BNSD_NBSD'], ['single', true], ['cache_rank', 4]]"}
  packed-not-paged:
    holds: not paged
    when: packed and not latent
    says: packed sequences are not paged, which the page both allows and forbids
    witness: {forced: "[['kind', 'packed'], ['layout', 'TND'], ['paged', true]]"}
  fewer-queries-than-keys:
    holds: all(own < other for own, other in pairs)
    when: packed and mode == 3 and not latent
    says: in causal packed sequences, each has more keys than queries
    witness:
      {forced: "[['kind', 'packed'], ['layout', 'TND'], ['mode', 3], ['square', true], ['surplus', 0]]"}
  mask-not-padded:
    holds: (decoding or mask.shape[-2] == tokens) and (paged or mask.shape[-1] == columns)
    when: mask is not null and mode in [0, 1]
    says: an explicit mask has the S of query and of key, since only the pages of V2 and V4 allow padding
    witness:
      forced: >-
        [['kind', 'prefill'], ['paged', false], ['mode', 1], ['square', false], ['keys', 40],
        ['padded', true]]
  bias-not-padded:
    holds: bias.shape[-1] == columns
    when: bias is not null and decoding and not paged
    says: for one query, pseShift has the S of key
    witness:
      forced: >-
        [['kind', 'decode'], ['paged', false], ['mask', false], ['bias', true], ['keys', 40],
        ['padded', true]]
  band-beside-empty-sequence:
    holds: >-
      (min(key_lengths) > 0 or (nextTokens if mode == 4 else preTokens) > 0)
      and (min(query_lengths) > 0 or mode == 0 or preTokens > 0)
    when: mode in [0, 4] and mask is not null and not decoding
    says: preTokens and nextTokens exceed the negated lengths, also where a length is 0
    witness:
      forced: >-
        [['kind', 'prefill'], ['paged', false], ['listed', false], ['batch', 2], ['mode', 4],
        ['window', [3, 0]]]
      actualSeqLengthsKvOptional: "[1, 0]"
  at-most-4096-sequences: {untestable: "a list in a call has at most 4,096 items"}
compared:
  [head-size-aligned, layout-for-several-queries, cache-order, pseShiftOptional-contiguous,
   layout-for-latent, packed-sizes, packed-precision, statistic-in-this-mode, latent-queries, latent-heads,
   latent-mode, packed-not-paged, fewer-queries-than-keys, heads-first-for-several-queries, mask-not-padded,
   bias-not-padded, band-beside-empty-sequence]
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
    attentionOut: {shape: [1, 2, 1, 16], dtype: FLOAT16}
    softmaxLse: null
  result: {}  # the page prints none
errata:
  pseShiftOptional: >-
    The page does not say where the bias enters. It is added after the scale, as the page of V4 has it and as
    ggml expects. A bias of -inf hides its key.
  antiquantScaleOptional: >-
    The page has no formula. By the design note of IncreFlashAttention, a code stands for
    (code + offset) * scale.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  softmaxLse.rank: >-
    Where it is not asked for, the notes allow any tensor, and torch_npu passes one of one axis.
earlier:
  "9.1":
    errata:
      {key.strided: "The table's tick is for the first axis of a paged cache alone, and such views stay
       open."}
    rules:
      latent-heads:
        holds: numHeads in (powers[5:] if packed else powers)
        says: a latent cache serves a power of two of heads up to 128, and for packed queries from 32
  "8.5":
    deterministic: false
    params:
      deqScale1Optional quantScale1Optional deqScale2Optional keyRopeAntiquantScaleOptional: {rank: 1}
    errata:
      ? >-
        antiquantScaleOptional.rank blockTableOptional.rank keyAntiquantScaleOptional.rank
        keySharedPrefixOptional.rank quantScale2Optional.rank quantOffset2Optional.rank
        queryRopeOptional.rank keyRopeOptional.rank
      : The table gives these one axis, but the constraints give most of them more.
      key.rank: The table ends at 4, but a cache in NZ has five axes.
    let:
      packed_modes: "[0, 3]"
      packed_sizes_fit: >-
        query.dtype == BF16 and sizes in [[128, 128], [192, 128]] + ([[192, 192]] if source == 'TND' else [])
      has_statistic: not latent
    rules:
      band-beside-empty-sequence: null
      rope-layout: {holds: packed and query.dtype == BF16}
      length-within-limit:
        holds: max(held + [tokens]) <= (1048576 if packed else 20971520)
        says: S is at most 20,971,520, and T at most 1,048,576
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared:
      [head-size-aligned, layout-for-several-queries, cache-order, pseShiftOptional-contiguous,
       layout-for-latent, packed-sizes, packed-precision, statistic-in-this-mode, latent-queries,
       latent-heads, latent-mode, packed-not-paged, fewer-queries-than-keys,
       heads-first-for-several-queries, mask-not-padded, bias-not-padded, group-at-most-64]
