format: 1
op: aclnnFlashAttentionUnpaddingScoreGradV3
extends: flash_attention
page: ops-transformer/attention/flash_attention_score_grad/docs/aclnnFlashAttentionUnpaddingScoreGradV3.md
header: aclnn_flash_attention_score_grad.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
params:
  query:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    unclear: {950 a3 a2: [FLOAT16, FLOAT]}
    rank: 3
    strided: true
  queryRope: {in: tensor, optional: true, dtypes: [BF16], dtype: query.dtype, rank: 3, strided: true}
  keyIn: {in: tensor, like: query, dtype: query.dtype}
  keyInRope: {in: tensor, optional: true, dtypes: [BF16], dtype: query.dtype, rank: 3, strided: true}
  value: {in: tensor, like: query, dtype: query.dtype}
  dy: {in: tensor, like: query, dtype: query.dtype, shape: output_shape}
  pseShiftOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # must be null
  dropMaskOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # must be null
  paddingMaskOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attenMaskOptional:
    in: tensor
    optional: true
    dtypes: [BOOL, UINT8]
    rank: [2, 4]
    strided: true
    tables: [[2048, 2048], [3072, 2048]]
  softmaxMaxOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 3, strided: true}
  softmaxSumOptional: {in: tensor, optional: true, like: softmaxMaxOptional}
  softmaxInOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionInOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: output_shape}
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
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 7, 8]}
  pseType: {in: int64, choices: [1]}
  dqOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  dqRopeOut: {out: tensor, optional: true, like: queryRope, dtype: query.dtype, shape: queryRope.shape}
  dkOut: {out: tensor, like: query, dtype: query.dtype, shape: keyIn.shape}
  dkRopeOut: {out: tensor, optional: true, like: keyInRope, dtype: query.dtype, shape: keyInRope.shape}
  dvOut: {out: tensor, like: query, dtype: query.dtype, shape: value.shape}
  dpseOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
let:
  ropes: "[queryRope, keyInRope]"
  rope_names: "['queryRope', 'keyInRope']"
  rope_chance: "1"
  may_idle: "true"
  gradients: "['query', 'query_rope', 'key', 'key_rope', 'value', 'bias']"
rules:
  ropes-given: {holds: queryRope is not null, says: "the rotary parts are given, which are what this version is for"}
  no-dropout: {holds: keepProb == 1 and dropMaskOptional is null, says: keepProb is 1 and dropMaskOptional is null}
  value-as-wide-as-key:
    holds: value_size >= head_size
    says: the D of value is not smaller than that of query, which only other versions allow
    witness: {value: "replaced(keyIn.shape, 2, 8)", queryRope: "replaced(query.shape, 2, 8)",
              keyInRope: "replaced(keyIn.shape, 2, 8)"}
  bias-for-type: null
  bias-shape: null
  dropMaskOptional-dtype: null
  pseShiftOptional-dtype: null
  pseShiftOptional-rank-min: null
  pseShiftOptional-format: null
  pseShiftOptional-rank-max: null
  dropMaskOptional-format: null
  dropMaskOptional-rank-max: null
untestable:
  pseShiftOptional-same-dtype: the page wants this parameter null, and gives it no dtype
  pseShiftOptional-format: the page wants this parameter null, and gives it no format
  pseShiftOptional-rank-max: the page wants this parameter null, and gives it no shape
  dropMaskOptional-same-dtype: the page wants this parameter null, and gives it no dtype
  dropMaskOptional-format: the page wants this parameter null, and gives it no format
  dropMaskOptional-rank-max: the page wants this parameter null, and gives it no shape
errors:
  161001: ["*-null"]
  161002:
    [query-dtype, keyIn-dtype, value-dtype, dy-dtype, attenMaskOptional-dtype, softmaxMaxOptional-dtype,
     softmaxSumOptional-dtype, attentionInOptional-dtype, dqOut-dtype, dkOut-dtype, dvOut-dtype,
     queryRope-dtype, keyInRope-dtype, query-format, keyIn-format, value-format, dy-format,
     attenMaskOptional-format, softmaxMaxOptional-format, softmaxSumOptional-format,
     attentionInOptional-format, dqOut-format, dkOut-format, dvOut-format, queryRope-format, keyInRope-format]
compared: [statistics-by-token, mask-for-mode, value-as-wide-as-key]
left_out: {dropout: null, generated-bias: null}
kernel: flash_kernel.backward(call, saved, gradients)
faults:
  statistics-always-by-token: specialised-path
  keys-without-queries-not-cleared: stale-state
  bias-of-first-sequence: null
  bias-of-first-head: null
  bias-on-the-wrong-side-of-scale: null
  prefix-of-first-sequence: null
  prefix-one-short: null
oracle: flash.backward(call, saved, gradients)
example:
  args:
    query: {shape: [256, 1, 128], dtype: BF16}
    queryRope: {shape: [256, 1, 64], dtype: BF16}
    keyIn: {shape: [256, 1, 128], dtype: BF16}
    keyInRope: {shape: [256, 1, 64], dtype: BF16}
    value: {shape: [256, 1, 128], dtype: BF16}
    dy: {shape: [256, 1, 128], dtype: BF16}
    pseShiftOptional: null
    dropMaskOptional: null
    paddingMaskOptional: null
    attenMaskOptional: {shape: [256, 256], dtype: UINT8}
    softmaxMaxOptional: {shape: [256, 1, 8], dtype: FLOAT}
    softmaxSumOptional: {shape: [256, 1, 8], dtype: FLOAT}
    softmaxInOptional: null
    attentionInOptional: {shape: [256, 1, 128], dtype: BF16}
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
    dqOut: {shape: [256, 1, 128], dtype: BF16}
    dqRopeOut: {shape: [256, 1, 64], dtype: BF16}
    dkOut: {shape: [256, 1, 128], dtype: BF16}
    dkRopeOut: {shape: [256, 1, 64], dtype: BF16}
    dvOut: {shape: [256, 1, 128], dtype: BF16}
    dpseOut: null
  result: {}  # the page prints none
errata:
  attentionInOptional: >-
    The table gives it the shape of query, but a note hints that value may have another D. Such calls are open.
  scaleValue: The formula divides by the root of D, where the table and the forward have this scale.
  headNum: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  attenMaskOptional: >-
    The table lacks the compressed masks, which the document on sparse modes demands. It does not say what Sq
    and Skv are for unequal sequences: they are the longest, and each sequence takes the upper left corner.
  softmaxSumOptional: NTD may mean heads first within each sequence, or over all tokens. Either passes.
  query: The table has FLOAT16 and FLOAT too, but the rotary parts have its dtype and are BF16.
earlier:
  "9.1":
    let: {may_idle: "false"}
  "9.0":
    products: [a3, a2]
    errata: {dropMaskOptional.rank: "The table gives it a shape, but the page wants it null."}
  "8.5":
    deterministic_on_request: false
    rules: {head-size-within-limit: {holds: head_size <= 512, says: D is at most 512}}
    errata: {dropMaskOptional.rank: "The table gives it a shape, but the page wants it null."}
