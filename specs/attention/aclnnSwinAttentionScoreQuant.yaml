format: 1
op: aclnnSwinAttentionScoreQuant
extends: aclnn
page: ops-transformer/attention/swin_attention_score_quant/docs/aclnnSwinAttentionScoreQuant.md
header: aclnn_swin_attention_score_quant.h
products: [310p]
deterministic: false
params:
  query: {in: tensor, dtypes: [INT8], rank: 4, dims: [batch, heads, tokens, _]}
  key: {in: tensor, like: query, shape: query.shape}
  value: {in: tensor, like: query, shape: query.shape}
  scaleQuant: {in: tensor, dtypes: [FLOAT16], rank: 2, shape: by_key}
  scaleDequant1: {in: tensor, dtypes: [UINT64], rank: 2, shape: by_key}
  scaleDequant2: {in: tensor, dtypes: [UINT64], rank: 2, shape: by_channel}
  biasQuantOptional: {in: tensor, dtypes: [FLOAT16], rank: 2, shape: by_key}
  biasDequant1Optional: {in: tensor, dtypes: [INT32], rank: 2, shape: by_key}
  biasDequant2Optional: {in: tensor, dtypes: [INT32], rank: 2, shape: by_channel}
  paddingMask1Optional:
    {in: tensor, optional: true, dtypes: [FLOAT16], rank: 4, shape: "[1] + query.shape[1:3] + query.shape[2:3]"}
  paddingMask2Optional: {in: tensor, optional: true, dtypes: [FLOAT16]}  # reserved, and the page names no dtype
  queryTranspose: {in: bool}
  keyTranspose: {in: bool}
  valueTranspose: {in: bool}
  softmaxAxes: {in: int64, choices: [-1]}
  out: {out: tensor, dtypes: [FLOAT16], rank: 4, shape: query.shape}
let:
  by_key: "[1, query.shape[2]]"
  by_channel: "[1, query.shape[3]]"
  call: >-
    [query, key, value, scaleQuant, biasQuantOptional, scaleDequant1, biasDequant1Optional, scaleDequant2,
    biasDequant2Optional, paddingMask1Optional]
rules:
  paddingMask2Optional-dtype: {untestable: the parameter is reserved}
  paddingMask2Optional-format: {untestable: the parameter is reserved}
  paddingMask2Optional-rank-max: {untestable: the parameter is reserved}
  paddingMask2Optional-contiguous: {untestable: the parameter is reserved}
  not-empty: {holds: query.numel > 0, says: query is not empty}
  tokens-at-most-1024: {holds: "query.shape[2] <= 1024", says: S is at most 1024, witness: {query: "[1, 1, 1025, 32]"}}
  head-size-supported: {holds: "query.shape[3] in [32, 64]", says: H is 32 or 64}
  not-transposed: {holds: not (queryTranspose or keyTranspose or valueTranspose), says: no operand is transposed}
  first-mask-given:
    holds: paddingMask1Optional is not null
    says: paddingMask1Optional is given, since the error table refuses any null tensor
  no-second-mask:
    holds: paddingMask2Optional is null
    says: paddingMask2Optional, which is reserved, is null
    witness: {paddingMask2Optional: paddingMask1Optional.shape, paddingMask2Optional.dtype: FLOAT16}
errors:
  161001: [query-null, key-null, value-null, scaleQuant-null, scaleDequant1-null, scaleDequant2-null, out-null]
  161002:
    [query-dtype, key-dtype, value-dtype, scaleQuant-dtype, scaleDequant1-dtype, scaleDequant2-dtype,
     biasQuantOptional-dtype, biasDequant1Optional-dtype, biasDequant2Optional-dtype, paddingMask1Optional-dtype,
     out-dtype, query-format, key-format, value-format, scaleQuant-format, scaleDequant1-format, scaleDequant2-format,
     biasQuantOptional-format, biasDequant1Optional-format, biasDequant2Optional-format, paddingMask1Optional-format,
     out-format]
compared: [first-mask-given]
draw:
  tokens: size(1, 1024)
  query: "[size(1), size(1), tokens if tokens > 9 else pick([tokens, 49, 64]), pick([32, 64])]"
  paddingMask1Optional: "[1] + query.shape[1:3] + query.shape[2:3]"
  paddingMask2Optional: "null"
  queryTranspose: "false"
  keyTranspose: "false"
  valueTranspose: "false"
independent:
  - {query: 0, key: 0, value: 0, out: 0}
  - {query: 1, key: 1, value: 1, paddingMask1Optional: 1, out: 1}
data: swin_kernel.attention_data(call)
kernel: swin_kernel.attention(call)
faults:
  bias-of-first-head: specialised-path
  scale-of-first-column: specialised-path
  bias-added-after-scale: dispatch
  offset-left-out: dispatch
  codes-truncated: precision
  codes-not-saturated: special-values
oracle: swin.attention(call)
example:
  args:  # with 4 of the page's 1,288 windows
    query: {shape: [4, 3, 49, 32], dtype: INT8}
    key: {shape: [4, 3, 49, 32], dtype: INT8}
    value: {shape: [4, 3, 49, 32], dtype: INT8}
    scaleQuant: {shape: [1, 49], dtype: FLOAT16}
    scaleDequant1: {shape: [1, 49], dtype: UINT64}
    scaleDequant2: {shape: [1, 32], dtype: UINT64}
    biasQuantOptional: {shape: [1, 49], dtype: FLOAT16}
    biasDequant1Optional: {shape: [1, 49], dtype: INT32}
    biasDequant2Optional: {shape: [1, 32], dtype: INT32}
    paddingMask1Optional: {shape: [1, 3, 49, 49], dtype: FLOAT16}
    paddingMask2Optional: null
    queryTranspose: false
    keyTranspose: false
    valueTranspose: false
    softmaxAxes: -1
    out: {shape: [4, 3, 49, 32], dtype: FLOAT16}
  result: {}  # the page prints none, and its scales are subnormal
errata:
  out: >-
    The formula lacks the quantisation. As in the quantised products, an INT32 bias is added to the sum before a packed
    scale multiplies it. The weights are scaled, shifted and rounded to INT8; their scale may multiply or divide.
  biasQuantOptional: The biases are named optional, but only asymmetric quantisation is supported. Null is open.
earlier:
  "8.5": {page: null}
