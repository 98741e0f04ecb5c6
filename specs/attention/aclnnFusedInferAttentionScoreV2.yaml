format: 1
op: aclnnFusedInferAttentionScoreV2
extends: infer_attention
page: ops-transformer/attention/fused_infer_attention_score/docs/aclnnFusedInferAttentionScoreV2.md
header: aclnn_fused_infer_attention_score_v2.h
products: [a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4]}
  key:
    in: tensor_list
    dtypes: [FLOAT16, BF16, INT8, INT4, INT32, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1]
    except: {a2: [HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1]}
    unclear: {a3: [INT32, HIFLOAT8, FLOAT8_E4M3FN, FLOAT4_E2M1], a2: [INT32]}
    rank: [3, 4]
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
  deqScale1Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale1Optional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  deqScale2Optional: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: [1, 4]}
  quantOffset2Optional: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: [1, 4]}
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
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout: {in: string, choices: [BSH, BNSD, BSND, BNSD_BSND, TND]}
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
  api: "'V2'"
  kinds: "['decode', 'decode', 'decode', 'prefill', 'prefill', 'prefill', 'int8-decode', 'int8-prefill']"
  columns: max(blocks_needed) * blockSize if paged else max(held)
rules:
  pseShiftOptional-contiguous:
    witness:
      {forced: "[['kind', pick(['decode', 'prefill'])], ['bias', 'shared'], ['mask', false], ['mode', 0]]"}
  packed-mode: null
left_out:
  packed: {when: inputLayout == 'TND', says: "TND, which this page names but does not define"}
# ggml passes a bias that its heads share by a stride of 0.
compared:
  [head-size-aligned, layout-for-several-queries, cache-order, pseShiftOptional-contiguous]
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
    query: {shape: [1, 2, 1, 128], dtype: FLOAT16}
    key: [{shape: [1, 2, 512, 128], dtype: FLOAT16}]
    value: [{shape: [1, 2, 512, 128], dtype: FLOAT16}]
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
    numHeads: 2
    scaleValue: 0.088388
    preTokens: 65535
    nextTokens: 65535
    inputLayout: BNSD
    numKeyValueHeads: 2
    sparseMode: 0
    innerPrecise: 0
    blockSize: 0
    antiquantMode: 0
    softmaxLseFlag: false
    keyAntiquantMode: 0
    valueAntiquantMode: 0
    attentionOut: {shape: [1, 2, 1, 128], dtype: FLOAT16}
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
  "8.5":
    deterministic: false
    params:
      inputLayout: {choices: [BSH, BNSD, BSND, BNSD_BSND]}
    errata:
      ? >-
        antiquantScaleOptional.rank blockTableOptional.rank keyAntiquantScaleOptional.rank
        keySharedPrefixOptional.rank quantScale2Optional.rank quantOffset2Optional.rank
      : The table gives these one axis, but the constraints give most of them more.
      key.dtypes: The table has further small floats, which the notes deny to A2, and do not give to A3.
    rules:
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared:
      [head-size-aligned, layout-for-several-queries, cache-order, pseShiftOptional-contiguous,
       group-at-most-64]
