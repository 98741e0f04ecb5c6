format: 1
op: aclnnFlashAttentionVarLenScoreV3
extends: flash_attention
page: ops-transformer/attention/flash_attention_score/docs/aclnnFlashAttentionVarLenScoreV3.md
header: aclnn_flash_attention_score.h
products: ["950", a3, a2]
params:
  query: {in: tensor, dtypes: [BF16], rank: 3, strided: true}
  queryRope: {in: tensor, optional: true, dtypes: [BF16], dtype: query.dtype, rank: 3, strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  keyRope: {in: tensor, optional: true, dtypes: [BF16], dtype: query.dtype, rank: 3, strided: true}
  value: {in: tensor, like: query, dtype: query.dtype}
  realShiftOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # must be null
  dropMaskOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # must be null
  paddingMaskOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL, UINT8]
    rank: [2, 4]
    strided: true
    tables: [[2048, 2048], [3072, 2048]]
  prefixOptional: {in: int_array, optional: true}
  actualSeqQLenOptional: {in: int_array, optional: true}
  actualSeqKvLenOptional: {in: int_array, optional: true}
  qStartIdxOptional: {in: int_array, optional: true}
  kvStartIdxOptional: {in: int_array, optional: true}
  scaleValue: {in: double}
  keepProb: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  headNum: {in: int64}
  inputLayout: {in: string, choices: [TND]}
  innerPrecise: {in: int64, choices: [0, 1, 2]}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 6, 7, 8]}
  pseType: {in: int64, choices: [1]}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 3, strided: true}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut}
  softmaxOutOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionOutOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  ropes: "[queryRope, keyRope]"
  rope_names: "['queryRope', 'keyRope']"
  rope_chance: "1"
rules:
  ropes-given: {holds: queryRope is not null, says: "the rotary parts are given, which are what this version is for"}
  no-dropout: {holds: keepProb == 1 and dropMaskOptional is null, says: keepProb is 1 and dropMaskOptional is null}
  bias-for-type: null
  bias-shape: null
  dropMaskOptional-dtype: null
  realShiftOptional-dtype: null
  realShiftOptional-rank-min: null
  realShiftOptional-format: null
  realShiftOptional-rank-max: null
  dropMaskOptional-format: null
  dropMaskOptional-rank-max: null
  no-prefix: {holds: sparseMode != 6, says: "the mode is not 6, which V5 denies to rotary parts"}
untestable:
  realShiftOptional-same-dtype: the page wants this parameter null, and gives it no dtype
  realShiftOptional-format: the page wants this parameter null, and gives it no format
  realShiftOptional-rank-max: the page wants this parameter null, and gives it no shape
  dropMaskOptional-same-dtype: the page wants this parameter null, and gives it no dtype
  dropMaskOptional-format: the page wants this parameter null, and gives it no format
  dropMaskOptional-rank-max: the page wants this parameter null, and gives it no shape
errors:
  161001: ["*-null"]
  161002:
    [query-dtype, key-dtype, value-dtype, attenMaskOptional-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype,
     attentionOutOut-dtype, queryRope-dtype, keyRope-dtype, query-format, key-format, value-format,
     attenMaskOptional-format, softmaxMaxOut-format, softmaxSumOut-format, attentionOutOut-format,
     queryRope-format, keyRope-format]
compared: [statistics-by-token]
left_out: {dropout: null, generated-bias: null}
kernel: flash_kernel.forward(call)
faults:
  statistics-always-by-token: specialised-path
  bias-of-first-sequence: null
  bias-of-first-head: null
  bias-on-the-wrong-side-of-scale: null
  prefix-of-first-sequence: null
  prefix-one-short: null
oracle: flash.forward(call, statistics)
example:
  args:
    query: {shape: [256, 1, 128], dtype: BF16}
    queryRope: {shape: [256, 1, 64], dtype: BF16}
    key: {shape: [256, 1, 128], dtype: BF16}
    keyRope: {shape: [256, 1, 64], dtype: BF16}
    value: {shape: [256, 1, 128], dtype: BF16}
    realShiftOptional: null
    dropMaskOptional: null
    paddingMaskOptional: null
    attenMaskOptional: {shape: [256, 256], dtype: UINT8}
    prefixOptional: [0]
    actualSeqQLenOptional: [256]
    actualSeqKvLenOptional: [256]
    qStartIdxOptional: [0]
    kvStartIdxOptional: [0]
    scaleValue: 0.088388
    keepProb: 1
    preTokens: 65536
    nextTokens: 65536
    headNum: 1
    inputLayout: TND
    innerPrecise: 0
    sparseMode: 0
    pseType: 1
    softmaxMaxOut: {shape: [256, 1, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [256, 1, 8], dtype: FLOAT}
    softmaxOutOut: null
    attentionOutOut: {shape: [256, 1, 128], dtype: BF16}
  result: {}  # the page prints none
errata:
  attentionOutOut: >-
    The table gives it the shape of query, but the formula gives it the D of value, which may be smaller.
  softmaxMaxOut: >-
    The page has no formula for the statistics. By the design note beside it, they are the largest scaled
    score of a row and the sum of exp(score - largest). Each of the 8 lanes holds the same.
  headNum: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  attenMaskOptional: >-
    The table lacks the compressed masks, which the document on sparse modes demands. It does not say what Sq
    and Skv are for unequal sequences: they are the longest, and each sequence takes the upper left corner.
  softmaxSumOut: NTD may mean heads first within each sequence, or over all tokens. Either passes.
earlier:
  "9.1":
    products: [a3, a2]
  "8.5":
    products: [a2]
    deterministic: false
    rules: {head-size-within-limit: {holds: head_size <= 512, says: D is at most 512}}
    errata: {dropMaskOptional.rank: "The table gives it a shape, but the page wants it null."}
    let: {rope_dtypes: "[FLOAT16, BF16, FLOAT]"}
    params:
      query queryRope key keyRope value attentionOutOut: {has: {a2: [FLOAT16, FLOAT]}}
      # The table ends at 6, though the notes speak of 7 and 8.
      sparseMode: {choices: [0, 1, 2, 3, 4, 6]}
