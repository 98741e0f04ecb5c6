format: 1
op: aclnnFlashAttentionScoreGradV2
extends: flash_attention
page: ops-transformer/attention/flash_attention_score_grad/docs/aclnnFlashAttentionScoreGradV2.md
header: aclnn_flash_attention_score_grad.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [3, 4], strided: true}
  keyIn: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  dy: {in: tensor, like: query, dtype: query.dtype, shape: output_shape}
  pseShiftOptional:
    in: tensor
    optional: true
    like: query
    dtype: query.dtype
    rank: 4
    tables: [[1, 1, 1024, 1025], [1, 2, 1024, 1025], [2, 1, 1024, 1025]]  # the smallest compressed ones
  dropMaskOptional: {in: tensor, optional: true, dtypes: [UINT8], rank: [0, 1], strided: true}
  paddingMaskOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL, UINT8]
    rank: [2, 4]
    strided: true
    tables: [[2048, 2048], [3072, 2048]]
  softmaxMaxOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true}
  softmaxSumOptional: {in: tensor, optional: true, like: softmaxMaxOptional}
  softmaxInOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionInOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: output_shape}
  prefixOptional: {in: int_array, optional: true}
  qStartIdxOptional: {in: int_array, optional: true}
  kvStartIdxOptional: {in: int_array, optional: true}
  scaleValue: {in: double}
  keepProb: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  headNum: {in: int64}
  inputLayout: {in: string, choices: [BSH, SBH, BSND, BNSD]}
  innerPrecise: {in: int64, choices: [0, 1, 2]}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 5, 6]}
  pseType: {in: int64, choices: [0, 1, 2, 3]}
  dqOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  dkOut: {out: tensor, like: query, dtype: query.dtype, shape: keyIn.shape}
  dvOut: {out: tensor, like: query, dtype: query.dtype, shape: value.shape}
  dpseOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
let:
  batch_axis: "[] if sparseMode in [5, 6] else 1 if inputLayout == 'SBH' else 0"
errors:
  161001: ["*-null"]
  161002:
    [query-dtype, keyIn-dtype, value-dtype, dy-dtype, pseShiftOptional-dtype, dropMaskOptional-dtype,
     attenMaskOptional-dtype, softmaxMaxOptional-dtype, softmaxSumOptional-dtype, attentionInOptional-dtype,
     dqOut-dtype, dkOut-dtype, dvOut-dtype, query-format, keyIn-format, value-format, dy-format,
     pseShiftOptional-format, dropMaskOptional-format, attenMaskOptional-format, softmaxMaxOptional-format,
     softmaxSumOptional-format, attentionInOptional-format, dqOut-format, dkOut-format, dvOut-format]
independent:
  - query: batch_axis
    keyIn: batch_axis
    value: batch_axis
    dy: batch_axis
    attentionInOptional: batch_axis
    dqOut: batch_axis
    dkOut: batch_axis
    dvOut: batch_axis
    pseShiftOptional: 0
    softmaxMaxOptional: 0
    softmaxSumOptional: 0
    attenMaskOptional: 0 if mask is not null and mask.rank == 4 else []
kernel: flash_kernel.backward(call, saved, gradients)
oracle: flash.backward(call, saved, gradients)
example:
  args:
    query: {shape: [256, 1, 128], dtype: FLOAT}
    keyIn: {shape: [256, 1, 128], dtype: FLOAT}
    value: {shape: [256, 1, 128], dtype: FLOAT}
    dy: {shape: [256, 1, 128], dtype: FLOAT}
    pseShiftOptional: null
    dropMaskOptional: null
    paddingMaskOptional: null
    attenMaskOptional: {shape: [256, 256], dtype: UINT8}
    softmaxMaxOptional: {shape: [1, 1, 256, 8], dtype: FLOAT}
    softmaxSumOptional: {shape: [1, 1, 256, 8], dtype: FLOAT}
    softmaxInOptional: null
    attentionInOptional: {shape: [256, 1, 128], dtype: FLOAT}
    prefixOptional: [0]
    qStartIdxOptional: [0]
    kvStartIdxOptional: [0]
    scaleValue: 0.088388
    keepProb: 1
    preTokens: 65536
    nextTokens: 65536
    headNum: 1
    inputLayout: SBH
    innerPrecise: 0
    sparseMode: 0
    pseType: 1
    dqOut: {shape: [256, 1, 128], dtype: FLOAT}
    dkOut: {shape: [256, 1, 128], dtype: FLOAT}
    dvOut: {shape: [256, 1, 128], dtype: FLOAT}
    dpseOut: null
  result: {}  # the page prints none
errata:
  attentionInOptional: >-
    The table gives it the shape of query, but the formula gives it the D of value, which may be smaller.
  scaleValue: The formula divides by the root of D, where the table and the forward have this scale.
  headNum: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  attenMaskOptional: The table lacks the compressed masks, which the document on sparse modes demands.
earlier:
  "9.0":
    products: [a3, a2]
  "8.5":
    products: [a2]
    deterministic_on_request: false
    let: {alibis: "[]"}
    rules: {head-size-within-limit: {holds: head_size <= 512, says: D is at most 512}}
