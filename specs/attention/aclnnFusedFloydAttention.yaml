format: 1
op: aclnnFusedFloydAttention
extends: floyd_attention
page: ops-transformer/attention/fused_floyd_attention/docs/aclnnFusedFloydAttention.md
header: aclnn_fused_floyd_attention.h
products: [a3, a2]
deterministic: false
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: 5, strided: true}
  key1: {in: tensor, like: query, dtype: query.dtype}
  value1: {in: tensor, like: query, dtype: query.dtype, shape: key1.shape}
  key2: {in: tensor, like: query, dtype: query.dtype, bulky: true}
  value2: {in: tensor, like: query, dtype: query.dtype, shape: key2.shape, bulky: true}
  attenMaskOptional:
    {in: tensor, optional: true, dtypes: [BOOL, UINT8], rank: 5, strided: true,
     shape: "[query.shape[0], 1, query.shape[2], 1, key1.shape[3]]"}
  scaleValueOptional: {in: double}
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 5, strided: true, shape: statistics_shape}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut, shape: statistics_shape}
  attentionOutOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
let:
  call: "[query, key1, value1, key2, value2, attenMaskOptional, scaleValueOptional]"
errors:
  161002: ["*-dtype", "*-format"]
  561002:
    [batch-in-range, heads-in-range, rows-aligned, columns-aligned, keys-aligned, head-size-supported, first-key-fits,
     value1-shape, value2-shape]
draw:
  scaleValueOptional: scale
independent: [0, 1]
data: floyd_attention_kernel.forward_data(call)
kernel: floyd_attention_kernel.forward(call)
faults:
  output-not-rescaled: tail
  scores-in-16-bits: precision
oracle: floyd_attention.forward(call)
example:
  args:  # with 1 of the page's 32 heads, and 16 of its 128 rows
    query: {shape: [1, 1, 16, 128, 32], dtype: FLOAT16}
    key1: {shape: [1, 1, 16, 128, 32], dtype: FLOAT16}
    value1: {shape: [1, 1, 16, 128, 32], dtype: FLOAT16}
    key2: {shape: [1, 1, 128, 128, 32], dtype: FLOAT16}
    value2: {shape: [1, 1, 128, 128, 32], dtype: FLOAT16}
    attenMaskOptional: {shape: [1, 1, 16, 1, 128], dtype: UINT8}
    scaleValueOptional: 1
    softmaxMaxOut: {shape: [1, 1, 16, 128, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [1, 1, 16, 128, 8], dtype: FLOAT}
    attentionOutOut: {shape: [1, 1, 16, 128, 32], dtype: FLOAT16}
  result: {}  # the page prints none, and its data is constant, which tells nothing
errata:
  attenMaskOptional: The formula adds the mask. By the table, and the design note beside the page, a 1 hides a key.
  softmaxMaxOut: >-
    The page has no formula for the statistics. By the design note they are those of FlashAttentionScore.
earlier:
  "8.5": {page: null}
