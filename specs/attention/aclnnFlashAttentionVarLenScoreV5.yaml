format: 1
op: aclnnFlashAttentionVarLenScoreV5
extends: flash_attention
page: ops-transformer/attention/flash_attention_score/docs/aclnnFlashAttentionVarLenScoreV5.md
header: aclnn_flash_attention_score.h
products: ["950", a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 3, strided: true}
  queryRope: {in: tensor, optional: true, dtypes: [BF16], dtype: query.dtype, rank: 3, strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  keyRope: {in: tensor, optional: true, dtypes: [BF16], dtype: query.dtype, rank: 3, strided: true}
  value: {in: tensor, like: query, dtype: query.dtype}
  realShiftOptional:
    in: tensor
    optional: true
    like: query
    dtype: query.dtype
    rank: [1, 4]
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
  pseType: {in: int64, choices: [0, 1, 2, 3]}
  softmaxOutLayout: {in: string, choices: ["", same_as_input]}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 3, strided: true}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut}
  softmaxOutOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionOutOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  ropes: "[queryRope, keyRope]"
  rope_names: "['queryRope', 'keyRope']"
  orders: "['TN'] if softmaxOutLayout == 'same_as_input' else by_head"
  most_sequences: "20000"
rules:
  rope-without-prefix: {holds: queryRope is null or sparseMode != 6, says: mode 6 takes no rotary parts}
  no-statistics-layout: {holds: softmaxOutLayout == '', products: ["950"], says: softmaxOutLayout is empty}
  inner-check: {untestable: "the row names no mistake, and only says what usually causes it"}
errors:
  # The page gives a null softmaxOutLayout no meaning.
  161001:
    [query-null, key-null, value-null, inputLayout-null, softmaxMaxOut-null, softmaxSumOut-null,
     attentionOutOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, realShiftOptional-dtype, dropMaskOptional-dtype,
     attenMaskOptional-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype, attentionOutOut-dtype,
     sinkOptional-dtype, query-format, key-format, value-format, realShiftOptional-format,
     dropMaskOptional-format, attenMaskOptional-format, softmaxMaxOut-format, softmaxSumOut-format,
     attentionOutOut-format, sinkOptional-format]
  561103: [inner-check]
compared: [statistics-by-token]
kernel: flash_kernel.forward(call)
faults:
  statistics-always-by-token: specialised-path
  statistics-never-by-token: specialised-path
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
    sinkOptional: {shape: [1], dtype: FLOAT}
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
    softmaxOutLayout: same_as_input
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
  sinkOptional: >-
    The formula with a sink leaves out the scale, the bias and the mask. They apply to the scores, and not to
    the sink.
  queryRope: The page gives the rotary parts no limits. Those of V3 are taken to hold.
  query: >-
    The limits start at 1, and a note lets empty tensors pass with no stated result. Those calls are open.
earlier:
  "9.1":
    products: [a3, a2]
    params: {query key value attentionOutOut: {unclear: {a3 a2: [FLOAT16, FLOAT]}}}
    errata: {attentionOutOut.dtypes: "The table has BF16 alone, but also gives it the dtype of query."}
  "9.0":
    let: {biases: "[]"}
    errata: {attentionOutOut.dtypes: "The table has BF16 alone, but also gives it the dtype of query."}
  "8.5": {page: null}
