format: 1
op: aclnnFlashAttentionScoreV4
extends: flash_attention
page: ops-transformer/attention/flash_attention_score/docs/aclnnFlashAttentionScoreV4.md
header: aclnn_flash_attention_score.h
products: ["950"]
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
  queryRopeOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype, rank: [3, 4], strided: true}
  keyRopeOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype, rank: [3, 4], strided: true}
  dScaleQOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 4], strided: true}
  dScaleKOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 4], strided: true}
  dScaleVOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 4], strided: true}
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
  inputLayout: {in: string, choices: [BSH, SBH, BSND, BNSD, TND]}
  innerPrecise: {in: int64, choices: [0, 1, 2]}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 5, 6]}
  outDtype: {in: int64, choices: [0, 1]}
  pseType: {in: int64, choices: [0, 1, 2, 3]}
  softmaxOutLayout: {in: string, choices: ["", same_as_input]}
  seed: {in: int64}
  offset: {in: int64}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut}
  softmaxOutOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionOutOut: {out: tensor, like: query, dtype: query.dtype, shape: output_shape}
let:
  orders: "['BNS'] if not packed else ['TN'] if softmaxOutLayout == 'same_as_input' else by_head"
  most_sequences: 20000 if packed else 2000000
rules:
  mask-for-mode:
    holds: sparseMode == 0 or mask is not null
    says: a sparse mode has a mask, since only other versions' pages say what it does without
  no-scales:
    holds: >-
      all(one is null for one in [dScaleQOptional, dScaleKOptional, dScaleVOptional])
    says: the scales are null, since the page has no quantised dtype
    witness: {dScaleQOptional: "[1]"}
  dScaleQOptional-dtype: {witness: {dScaleQOptional: "[1]", dScaleQOptional.dtype: INT32}}
  dScaleQOptional-format: {witness: {dScaleQOptional: "[1]", dScaleQOptional.format: FRACTAL_NZ}}
  dScaleQOptional-rank-max: {witness: {dScaleQOptional: "[1, 1, 1, 1, 1]"}}
  dScaleKOptional-dtype: {witness: {dScaleKOptional: "[1]", dScaleKOptional.dtype: INT32}}
  dScaleKOptional-format: {witness: {dScaleKOptional: "[1]", dScaleKOptional.format: FRACTAL_NZ}}
  dScaleKOptional-rank-max: {witness: {dScaleKOptional: "[1, 1, 1, 1, 1]"}}
  dScaleVOptional-dtype: {witness: {dScaleVOptional: "[1]", dScaleVOptional.dtype: INT32}}
  dScaleVOptional-format: {witness: {dScaleVOptional: "[1]", dScaleVOptional.format: FRACTAL_NZ}}
  dScaleVOptional-rank-max: {witness: {dScaleVOptional: "[1, 1, 1, 1, 1]"}}
errors:
  # The page gives a null softmaxOutLayout no meaning.
  161001:
    [query-null, key-null, value-null, inputLayout-null, softmaxMaxOut-null, softmaxSumOut-null,
     attentionOutOut-null]
  161002:
    [query-dtype, key-dtype, value-dtype, realShiftOptional-dtype, dropMaskOptional-dtype,
     attenMaskOptional-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype, attentionOutOut-dtype,
     sinkOptional-dtype]
compared: [statistics-by-token, mask-for-mode]
draw:
  dScaleQOptional: "null"
  dScaleKOptional: "null"
  dScaleVOptional: "null"
kernel: flash_kernel.forward(call)
faults:
  statistics-always-by-token: specialised-path
  statistics-never-by-token: specialised-path
  cut-sequence-taken-as-whole: null
oracle: flash.forward(call, statistics)
example:
  args:
    query: {shape: [256, 1, 128], dtype: FLOAT16}
    key: {shape: [256, 1, 128], dtype: FLOAT16}
    value: {shape: [256, 1, 128], dtype: FLOAT16}
    realShiftOptional: null
    dropMaskOptional: null
    paddingMaskOptional: null
    attenMaskOptional: {shape: [256, 256], dtype: UINT8}
    queryRopeOptional: null
    keyRopeOptional: null
    dScaleQOptional: null
    dScaleKOptional: null
    dScaleVOptional: null
    sinkOptional: {shape: [1], dtype: FLOAT}
    prefixOptional: [0]
    actualSeqQLenOptional: [128]
    actualSeqKvLenOptional: [128]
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
    outDtype: 0
    pseType: 1
    softmaxOutLayout: same_as_input
    seed: 0
    offset: 0
    softmaxMaxOut: {shape: [1, 1, 256, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [1, 1, 256, 8], dtype: FLOAT}
    softmaxOutOut: null
    attentionOutOut: {shape: [256, 1, 128], dtype: FLOAT16}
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
  softmaxSumOut: >-
    The page does not say what the shape of the statistics is for TND. They follow the pages for packed
    sequences.
  query: >-
    The limits start at 1, and a note lets empty tensors pass with no stated result. Those calls are open.
  queryRopeOptional: >-
    The formula lacks the rotary parts. They are further columns of each head, as on the pages for packed
    sequences.
earlier:
  "9.0":
    params:
      query key value: {has: {"950": [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}}
    let:
      takes_sink: "false"
      alibis: "[]"
      orders: "by_head + ['TN'] if packed else ['BNS']"  # softmaxOutLayout is reserved
    open: [sinkOptional-dtype]
    rules:
      sink-supported: null
      no-statistics-layout: {holds: softmaxOutLayout == '', says: softmaxOutLayout is empty}
    left_out:
      small-float-query:
        when: query.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
        says: 8-bit floats, for which the page has no formula
      small-float-key:
        when: key.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
        says: 8-bit floats, for which the page has no formula
      small-float-value:
        when: value.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
        says: 8-bit floats, for which the page has no formula
      sink: {when: sinkOptional is not null, says: "a sink, which the page reserves"}
    untestable:
      "sinkOptional-*": any such tensor puts a call in a mode that is left out
    faults:
      sink-ignored: null
      sink-of-first-head: null
      sink-scaled: null
      maximum-without-sink: null
      statistics-always-by-token: null
      statistics-never-by-token: null
  "8.5": {page: null}
