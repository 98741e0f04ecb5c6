format: 1
op: aclnnFlashAttentionUnpaddingScoreGradV4
extends: flash_attention
page: ops-transformer/attention/flash_attention_score_grad/docs/aclnnFlashAttentionUnpaddingScoreGradV4.md
header: aclnn_flash_attention_score_grad.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 3, strided: true}
  keyIn: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  dy: {in: tensor, like: query, dtype: query.dtype, shape: output_shape}
  pseShiftOptional:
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
  softmaxMaxOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 3, strided: true}
  softmaxSumOptional: {in: tensor, optional: true, like: softmaxMaxOptional}
  softmaxInOptional: {in: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  attentionInOptional: {in: tensor, optional: true, like: query, dtype: query.dtype, shape: output_shape}
  prefixOptional: {in: int_array, optional: true}
  actualSeqQLenOptional: {in: int_array, optional: true}
  actualSeqKvLenOptional: {in: int_array, optional: true}
  scaleValue: {in: double}
  keepProb: {in: double}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  headNum: {in: int64}
  inputLayout: {in: string, choices: [TND]}
  innerPrecise: {in: int64, choices: [0, 1, 2]}
  sparseMode: {in: int64, choices: [0, 1, 2, 3, 4, 6, 7, 8]}
  dqOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  dkOut: {out: tensor, like: query, dtype: query.dtype, shape: keyIn.shape}
  dvOut: {out: tensor, like: query, dtype: query.dtype, shape: value.shape}
  dpseOut: {out: tensor, optional: true, dtype: query.dtype, strided: true}  # reserved
  softmaxInLayout: {in: string, choices: ["", same_as_input]}
let:
  orders: "['TN'] + by_head if softmaxInLayout == 'same_as_input' else by_head + ['TN']"
rules:
  value-fits-key: {holds: value.shape == keyIn.shape, says: value has the shape of keyIn}
errors:
  # The page calls softmaxInLayout optional, and gives null no meaning.
  161001: [query-null, keyIn-null, value-null, dy-null, inputLayout-null, dqOut-null, dkOut-null, dvOut-null]
  161002:
    [query-dtype, keyIn-dtype, value-dtype, dy-dtype, pseShiftOptional-dtype, dropMaskOptional-dtype,
     attenMaskOptional-dtype, softmaxMaxOptional-dtype, softmaxSumOptional-dtype, attentionInOptional-dtype,
     dqOut-dtype, dkOut-dtype, dvOut-dtype, query-format, keyIn-format, value-format, dy-format,
     pseShiftOptional-format, dropMaskOptional-format, attenMaskOptional-format, softmaxMaxOptional-format,
     softmaxSumOptional-format, attentionInOptional-format, dqOut-format, dkOut-format, dvOut-format]
compared: [statistics-by-token, mask-for-mode]
kernel: flash_kernel.backward(call, saved, gradients)
faults:
  keys-without-queries-not-cleared: stale-state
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
    softmaxMaxOptional: {shape: [256, 1, 8], dtype: FLOAT}
    softmaxSumOptional: {shape: [256, 1, 8], dtype: FLOAT}
    softmaxInOptional: null
    attentionInOptional: {shape: [256, 1, 128], dtype: FLOAT}
    prefixOptional: [0]
    actualSeqQLenOptional: [256]
    actualSeqKvLenOptional: [256]
    scaleValue: 0.088388
    keepProb: 1
    preTokens: 65536
    nextTokens: 65536
    headNum: 1
    inputLayout: TND
    innerPrecise: 0
    sparseMode: 0
    softmaxInLayout: same_as_input
    dqOut: {shape: [256, 1, 128], dtype: FLOAT}
    dkOut: {shape: [256, 1, 128], dtype: FLOAT}
    dvOut: {shape: [256, 1, 128], dtype: FLOAT}
    dpseOut: null
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  scaleValue: The formula divides by the root of D, where the table and the forward have this scale.
  headNum: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  attenMaskOptional: >-
    The table lacks the compressed masks, which the document on sparse modes demands. It does not say what Sq
    and Skv are for unequal sequences: they are the longest, and each sequence takes the upper left corner.
  softmaxSumOptional: NTD may mean heads first within each sequence, or over all tokens. Either passes.
  pseShiftOptional: The table lacks the flat shape, which the notes define.
  softmaxInLayout: >-
    From 9.1 on the page swaps the two meanings, against the forward's page and its own earlier ones. Either
    reading passes there.
earlier:
  "9.1":
    rules:
      no-statistics-layout: {holds: softmaxInLayout == '', products: ["950"], says: softmaxInLayout is empty}
  "9.0":
    products: [a3, a2]
    let: {biases: "[]", orders: "['TN'] if softmaxInLayout == 'same_as_input' else by_head"}
    faults: {statistics-always-by-token: specialised-path, statistics-never-by-token: specialised-path}
  "8.5":
    products: [a2]
    deterministic_on_request: false
    let: {alibis: "[]"}
    rules: {head-size-within-limit: {holds: head_size <= 512, says: D is at most 512}}
