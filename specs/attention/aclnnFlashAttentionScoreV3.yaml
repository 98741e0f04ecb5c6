format: 1
op: aclnnFlashAttentionScoreV3
extends: flash_attention
page: ops-transformer/attention/flash_attention_score/docs/aclnnFlashAttentionScoreV3.md
header: aclnn_flash_attention_score.h
products: ["950", a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [3, 4], strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  realShiftOptional:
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
  sinkOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[headNum]", strided: true}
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
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 4, strided: true}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut}
  softmaxOutOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionOutOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  batch_axis: "[] if sparseMode in [5, 6] else 1 if inputLayout == 'SBH' else 0"
rules:
  mask-for-mode:
    holds: sparseMode == 0 or mask is not null
    says: a sparse mode has a mask, since only other versions' pages say what it does without
  inner-check: {untestable: "the row names no mistake, and only says what usually causes it"}
errors:
  161001: ["*-null"]
  161002:
    [query-dtype, key-dtype, value-dtype, realShiftOptional-dtype, dropMaskOptional-dtype,
     attenMaskOptional-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype, attentionOutOut-dtype,
     sinkOptional-dtype, query-format, key-format, value-format, realShiftOptional-format,
     dropMaskOptional-format, attenMaskOptional-format, softmaxMaxOut-format, softmaxSumOut-format,
     attentionOutOut-format, sinkOptional-format]
  561103: [inner-check]
compared: [mask-for-mode]
independent:
  - query: batch_axis
    key: batch_axis
    value: batch_axis
    attentionOutOut: batch_axis
    realShiftOptional: 0
    softmaxMaxOut: 0
    softmaxSumOut: 0
    attenMaskOptional: 0 if mask is not null and mask.rank == 4 else []
kernel: flash_kernel.forward(call)
oracle: flash.forward(call, statistics)
example:
  args:
    query: {shape: [256, 1, 128], dtype: FLOAT}
    key: {shape: [256, 1, 128], dtype: FLOAT}
    value: {shape: [256, 1, 128], dtype: FLOAT}
    realShiftOptional: null
    dropMaskOptional: null
    paddingMaskOptional: null
    attenMaskOptional: {shape: [256, 256], dtype: UINT8}
    sinkOptional: {shape: [1], dtype: FLOAT}
    prefixOptional: [0]
    qStartIdxOptional: [0]
    kvStartIdxOptional: [0]
    scaleValue: 0.088388
    keepProb: 1
    preTokens: 2147483647
    nextTokens: 2147483647
    headNum: 1
    inputLayout: SBH
    innerPrecise: 0
    sparseMode: 0
    pseType: 1
    softmaxMaxOut: {shape: [1, 1, 256, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [1, 1, 256, 8], dtype: FLOAT}
    softmaxOutOut: null
    attentionOutOut: {shape: [256, 1, 128], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  attentionOutOut: >-
    The table gives it the shape of query, but the formula gives it the D of value, which may be smaller.
  softmaxMaxOut: >-
    The page has no formula for the statistics. By the design note beside it, they are the largest scaled
    score of a row and the sum of exp(score - largest). Each of the 8 lanes holds the same.
  headNum: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  attenMaskOptional: The table lacks the compressed masks, which the document on sparse modes demands.
  sinkOptional: >-
    The formula with a sink leaves out the scale, the bias and the mask. They apply to the scores, and not to
    the sink.
earlier:
  "9.1":
    products: [a3, a2]
  "9.0":
    errata: {sinkOptional.rank: "The table allows no axis, but also asks for the shape [headNum]."}
  "8.5": {page: null}
