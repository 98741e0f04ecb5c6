format: 1
op: aclnnFlashAttentionScoreGradV4
extends: flash_attention
page: ops-transformer/attention/flash_attention_score_grad/docs/aclnnFlashAttentionScoreGradV4.md
header: aclnn_flash_attention_score_grad.h
products: ["950"]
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
  softmaxMaxOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [3, 4], strided: true}
  softmaxSumOptional: {in: tensor, optional: true, like: softmaxMaxOptional}
  softmaxInOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionInOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: output_shape}
  sinkInOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[headNum]", strided: true}
  queryRopeOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype, rank: [3, 4], strided: true}
  keyRopeOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16], dtype: query.dtype, rank: [3, 4], strided: true}
  dScaleQOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 1], strided: true}
  dScaleKOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 1], strided: true}
  dScaleVOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 1], strided: true}
  dScaleDyOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 1], strided: true}
  dScaleOOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [0, 1], strided: true}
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
  softmaxInLayout: {in: string, choices: ["", same_as_input]}
  innerPrecise: {in: int64, choices: [0, 1, 2]}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
  pseType: {in: int64, choices: [0, 1, 2, 3]}
  seed: {in: int64}
  offset: {in: int64}
  outDtype: {in: int64, choices: [0, 1]}
  dqOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  dkOut: {out: tensor, like: query, dtype: query.dtype, shape: keyIn.shape}
  dvOut: {out: tensor, like: query, dtype: query.dtype, shape: value.shape}
  dqRopeOut: {out: tensor, optional: true, like: queryRopeOptional, dtype: query.dtype, shape: queryRopeOptional.shape}
  dkRopeOut: {out: tensor, optional: true, like: keyRopeOptional, dtype: query.dtype, shape: keyRopeOptional.shape}
  dpseOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  dsinkOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true}
let:
  orders: >-
    ['BNS'] if not packed else ['TN'] + by_head if softmaxInLayout == 'same_as_input' else by_head + ['TN']
  gradients: "['query', 'key', 'value', 'query_rope', 'key_rope', 'bias', 'sink']"
  gives_dsink: "true"
  out_code: 0 if query.dtype == FLOAT16 else 1
rules:
  out-code: {holds: outDtype == out_code, says: "outDtype is 0 for FLOAT16, and otherwise 1"}
  prefix-compressed: {holds: sparseMode != 5, says: "the mode is not 5, which one note refuses and the next explains"}
  dense-statistics-layout:
    holds: packed or softmaxInLayout != 'same_as_input'
    says: softmaxInLayout is empty unless the layout is TND, for which alone the page explains it
  dsink-of-sink:
    holds: dsinkOut.shape == [headNum]
    when: sink is not null and dsinkOut is not null
    says: dsinkOut has the shape of the sink
    witness: {sinkInOptional: "[headNum]", dsinkOut: "[headNum + 1]"}
  unused-dsink-is-empty:
    holds: dsinkOut.numel == 0
    when: sink is null and dsinkOut is not null
    says: dsinkOut is empty without a sink, since the page gives it no length of its own
    witness: {sinkInOptional: "null", dsinkOut: "[headNum]"}
  no-scales:
    holds: >-
      all(one is null for one in [dScaleQOptional, dScaleKOptional, dScaleVOptional, dScaleDyOptional,
      dScaleOOptional])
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
  dScaleDyOptional-dtype: {witness: {dScaleDyOptional: "[1]", dScaleDyOptional.dtype: INT32}}
  dScaleDyOptional-format: {witness: {dScaleDyOptional: "[1]", dScaleDyOptional.format: FRACTAL_NZ}}
  dScaleDyOptional-rank-max: {witness: {dScaleDyOptional: "[1, 1, 1, 1, 1]"}}
  dScaleOOptional-dtype: {witness: {dScaleOOptional: "[1]", dScaleOOptional.dtype: INT32}}
  dScaleOOptional-format: {witness: {dScaleOOptional: "[1]", dScaleOOptional.format: FRACTAL_NZ}}
  dScaleOOptional-rank-max: {witness: {dScaleOOptional: "[1, 1, 1, 1, 1]"}}
errors:
  # The page gives a null softmaxInLayout no meaning.
  161001:
    [query-null, keyIn-null, value-null, dy-null, inputLayout-null, dqOut-null, dkOut-null, dvOut-null]
  161002:
    [query-dtype, keyIn-dtype, value-dtype, dy-dtype, pseShiftOptional-dtype, dropMaskOptional-dtype,
     attenMaskOptional-dtype, softmaxMaxOptional-dtype, softmaxSumOptional-dtype, attentionInOptional-dtype,
     dqOut-dtype, dkOut-dtype, dvOut-dtype]
compared: [statistics-by-token, prefix-compressed, dense-statistics-layout, unused-dsink-is-empty]
draw:
  outDtype: out_code
  softmaxInLayout: pick(['', 'same_as_input']) if packed else ''
  dsinkOut: "[0 if sink is null else headNum] if gives_dsink else null"
  dScaleQOptional: "null"
  dScaleKOptional: "null"
  dScaleVOptional: "null"
  dScaleDyOptional: "null"
  dScaleOOptional: "null"
kernel: flash_kernel.backward(call, saved, gradients)
faults:
  keys-without-queries-not-cleared: stale-state
oracle: flash.backward(call, saved, gradients)
example:
  args:
    query: {shape: [128, 1, 128], dtype: BF16}
    keyIn: {shape: [128, 1, 128], dtype: BF16}
    value: {shape: [128, 1, 128], dtype: BF16}
    dy: {shape: [128, 1, 128], dtype: BF16}
    pseShiftOptional: null
    dropMaskOptional: null
    paddingMaskOptional: null
    attenMaskOptional: {shape: [128, 128], dtype: UINT8}
    softmaxMaxOptional: {shape: [1, 1, 128, 8], dtype: FLOAT}
    softmaxSumOptional: {shape: [1, 1, 128, 8], dtype: FLOAT}
    softmaxInOptional: null
    attentionInOptional: {shape: [128, 1, 128], dtype: BF16}
    sinkInOptional: {shape: [1], dtype: FLOAT}
    queryRopeOptional: null
    keyRopeOptional: null
    dScaleQOptional: null
    dScaleKOptional: null
    dScaleVOptional: null
    dScaleDyOptional: null
    dScaleOOptional: null
    prefixOptional: null
    actualSeqQLenOptional: null
    actualSeqKvLenOptional: null
    qStartIdxOptional: null
    kvStartIdxOptional: null
    scaleValue: 0.088388
    keepProb: 1
    preTokens: 65536
    nextTokens: 65536
    headNum: 1
    inputLayout: SBH
    softmaxInLayout: ""
    innerPrecise: 0
    sparseMode: 0
    pseType: 1
    seed: 0
    offset: 0
    outDtype: 1
    dqOut: {shape: [128, 1, 128], dtype: BF16}
    dkOut: {shape: [128, 1, 128], dtype: BF16}
    dvOut: {shape: [128, 1, 128], dtype: BF16}
    dqRopeOut: null
    dkRopeOut: null
    dpseOut: null
    dsinkOut: {shape: [1], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  attentionInOptional: >-
    The table gives it the shape of query, but the formula gives it the D of value, which may be smaller.
  scaleValue: The formula divides by the root of D, where the table and the forward have this scale.
  headNum: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  attenMaskOptional: The table lacks the compressed masks, which the document on sparse modes demands.
  sinkInOptional: >-
    The formula with a sink leaves out the scale, the bias and the mask. They apply to the scores, and not to
    the sink. The example has one with FLOAT, which a note forbids, so it is BF16 here.
  softmaxInLayout: The table and the notes give the two values opposite meanings. Either reading passes.
  queryRopeOptional: >-
    The page gives the rotary parts no limits. Those of the forward's page are taken to hold.
earlier:
  "9.0":
    params:
      query keyIn value dy attentionInOptional: {has: {"950": [FLOAT8_E4M3FN, FLOAT8_E5M2]}}
      scaleValue: {called: scaleValueOptional}
      keepProb: {called: keepProbOptional}
      preTokens: {called: preTokensOptional}
      nextTokens: {called: nextTokensOptional}
      innerPrecise: {called: innerPreciseOptional}
      sparseMode: {called: sparseModeOptional}
      pseType: {called: pseTypeOptional}
      outDtype: {called: outDtypeOptional}
    let: {takes_sink: "false", gives_dsink: "false"}
    compared: [statistics-by-token, prefix-compressed]
    rules:
      sink-supported: null
      dsink-given: null
      dsink-of-sink: null
      unused-dsink-is-empty: null
      dense-statistics-layout: null
      no-statistics-layout: {holds: softmaxInLayout == '', says: "softmaxInLayout, which is reserved, is empty"}
    left_out:
      small-float-query:
        when: query.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2]
        says: 8-bit floats, for which the page has no formula
      small-float-key:
        when: keyIn.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2]
        says: 8-bit floats, for which the page has no formula
      small-float-value:
        when: value.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2]
        says: 8-bit floats, for which the page has no formula
      small-float-dy:
        when: dy.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2]
        says: 8-bit floats, for which the page has no formula
      small-float-output:
        when: attentionInOptional is not null and attentionInOptional.dtype in [FLOAT8_E4M3FN, FLOAT8_E5M2]
        says: 8-bit floats, for which the page has no formula
      sink: {when: sinkInOptional is not null or dsinkOut is not null, says: "a sink, which the page reserves"}
    untestable:
      "sinkInOptional-*": any such tensor puts a call in a mode that is left out
      "dsinkOut-*": any such tensor puts a call in a mode that is left out
    faults: {sink-ignored: null, dsink-of-first-sequence: null}
    errata: {inputLayout: "The row lacks TND, which the summary and the constraints have."}
  "8.5": {page: null}
