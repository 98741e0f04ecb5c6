format: 1
op: aclnnFusedInferAttentionScore
extends: infer_attention
page: ops-transformer/attention/fused_infer_attention_score/docs/aclnnFusedInferAttentionScore.md
header: aclnn_fused_infer_attention_score.h
products: [a2]
rename:
  pseShiftOptional: pseShift
  attenMaskOptional: attenMask
  actualSeqLengthsOptional: actualSeqLengths
  actualSeqLengthsKvOptional: actualSeqLengthsKv
  deqScale1Optional: deqScale1
  quantScale1Optional: quantScale1
  deqScale2Optional: deqScale2
  quantScale2Optional: quantScale2
  quantOffset2Optional: quantOffset2
  antiquantScaleOptional: antiquantScale
  antiquantOffsetOptional: antiquantOffset
  blockTableOptional: blockTable
  queryPaddingSizeOptional: queryPaddingSize
  kvPaddingSizeOptional: kvPaddingSize
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4]}
  key: {in: tensor_list, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4], dtype: cache_dtype}
  value: {in: tensor_list, like: key, dtype: cache_dtype}
  pseShift: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: 4, dtype: query.dtype}
  attenMask:
    in: tensor
    optional: true
    dtypes: [BOOL, INT8, UINT8]
    rank: [2, 4]
    tables: [[2048, 2048], [1, 2048, 2048], [1, 1, 2048, 2048]]
  actualSeqLengths: {in: int_array, optional: true}
  actualSeqLengthsKv: {in: int_array, optional: true}
  deqScale1: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale1: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  deqScale2: {in: tensor, optional: true, dtypes: [UINT64, FLOAT], rank: 1}
  quantScale2: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: [1, 4]}
  quantOffset2: {in: tensor, optional: true, dtypes: [FLOAT, BF16], rank: [1, 4]}
  antiquantScale:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16, FLOAT], rank: [1, 4], dtype: key_scale_dtype}
  antiquantOffset:
    {in: tensor, optional: true, like: antiquantScale, dtype: key_scale_dtype}
  blockTable:
    {in: tensor, optional: true, dtypes: [INT32], rank: 2, values: {index_below: "cache.shape[0]"}}
  queryPaddingSize: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  kvPaddingSize: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  numHeads: {in: int64}
  scaleValue: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  inputLayout: {in: string, choices: [BSH, BNSD, BSND, BNSD_BSND]}
  numKeyValueHeads: {in: int64}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4]}
  innerPrecise: {in: int64, choices: [0, 1, 2, 3]}
  blockSize: {in: int64}
  antiquantMode: {in: int64, choices: [0, 1]}
  softmaxLseFlag: {in: bool}
  attentionOut:
    {out: tensor, dtypes: [FLOAT16, BF16, INT8], rank: [3, 4], dtype: query.dtype, shape: output_shape}
  softmaxLse: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 4]}
let:
  # The scales of a cache come in one tensor.
  keyAntiquantScaleOptional: "null"
  keyAntiquantOffsetOptional: "null"
  valueAntiquantScaleOptional: "null"
  valueAntiquantOffsetOptional: "null"
  keyAntiquantMode: "0"
  valueAntiquantMode: "0"
  api: "'V1'"
  kinds: "['decode', 'decode', 'decode', 'prefill', 'prefill', 'prefill', 'int8-decode', 'int8-prefill']"
  columns: max(blocks_needed) * blockSize if paged else max(held)
  product_choices: "[['joint', true]]"
rules:
  packed-mode: null
  hidden-size-below-65535:
    holds: numHeads * head_size < 65535
    when: source in ['BSH', 'BSND'] and not decoding
    says: for several queries, N * D is below 65,535 in BSH and BSND
    witness:
      forced: >-
        [['kind', 'prefill'], ['layout', 'BSND'], ['heads', 128], ['grouped', false], ['head_size', 512],
        ['keys', 2], ['paged', false]]
  other-scales-unused: {holds: quantised or antiquantMode == 0, says: antiquantMode is 0 without a scale}
  scale-shape:
    holds: antiquantMode in [0, 1] and antiquantScale.shape in scale_shapes[antiquantMode]
    says: antiquantScale has a shape of its mode
    witness: {forced: "[['kind', 'int8-decode']]", valueAntiquantMode: null, antiquantScale: "[3]"}
  quantised-prefill:
    holds: >-
      not paged and len(key) == 1 and query.dtype == FLOAT16 and antiquantMode == 0 and innerPrecise in [0, 2]
    says: over an INT8 cache, several queries are precise FLOAT16, with neither pages nor scales by token
    witness: {forced: "[['kind', 'int8-prefill'], ['paged', true]]"}
untestable:
  "*Scale[12]Optional-*": null
  "quantOffset2Optional-*": null
  "*PaddingSizeOptional-*": null
  "*SharedPrefixOptional-*": null
  "*Scale[12]-*": any such tensor puts a call in a mode that is left out
  "quantOffset2-*": any such tensor puts a call in a mode that is left out
  "*PaddingSize-*": any such tensor puts a call in a mode that is left out
draw: {keySharedPrefixOptional: null, valueSharedPrefixOptional: null, actualSharedPrefixLenOptional: null}
left_out: {narrow-key: null, narrow-value: null, scales-by-token-and-head: null, shared-prefix: null}
errors:
  161001: [query-null, key-null, value-null, attentionOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, pseShift-dtype, attenMask-dtype, attentionOut-dtype,
     query-format, key-format, value-format, pseShift-format, attenMask-format,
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
    pseShift: null
    attenMask: null
    actualSeqLengths: null
    actualSeqLengthsKv: null
    deqScale1: null
    quantScale1: null
    deqScale2: null
    quantScale2: null
    quantOffset2: null
    antiquantScale: null
    antiquantOffset: null
    blockTable: null
    queryPaddingSize: null
    kvPaddingSize: null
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
    attentionOut: {shape: [1, 2, 1, 128], dtype: FLOAT16}
    softmaxLse: null
  result: {}  # the page prints none
errata:
  pseShift: >-
    The page does not say where the bias enters. It is added after the scale, as the page of V4 has it.
    A bias of -inf hides its key.
  antiquantScale: >-
    The page has no formula. By the design note of IncreFlashAttention, a code stands for
    (code + offset) * scale.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  softmaxLse.rank: >-
    Where it is not asked for, the notes allow any tensor, and torch_npu passes one of one axis.
earlier:
  "9.1":
    errata:
      key.strided value.strided: The table's tick is for a paged cache in TND, which this API lacks.
  "8.5":
    products: [a3, a2]
    errata:
      antiquantScale.rank antiquantOffset.rank blockTable.rank quantScale2.rank quantOffset2.rank: >-
        The table gives these one axis, but the constraints give them more.
    deterministic: false
    rules:
      group-at-most-64:
        holds: numHeads <= 64 * key_heads
        says: at most 64 heads share a key
        witness: {forced: "[['kind', kinds[0]], ['heads', 1], ['grouped', true], ['group', 65]]"}
    compared: [head-size-aligned, layout-for-several-queries, cache-order, group-at-most-64]
