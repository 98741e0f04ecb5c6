format: 1
op: aclnnFusedFloydAttentionGrad
extends: floyd_attention
page: ops-transformer/attention/fused_floyd_attention_grad/docs/aclnnFusedFloydAttentionGrad.md
header: aclnn_fused_floyd_attention_grad.h
products: [a3, a2]
deterministic: false
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: 5, strided: true}
  key1: {in: tensor, like: query, dtype: query.dtype}
  value1: {in: tensor, like: query, dtype: query.dtype, shape: key1.shape}
  key2: {in: tensor, like: query, dtype: query.dtype, bulky: true}
  value2: {in: tensor, like: query, dtype: query.dtype, shape: key2.shape, bulky: true}
  dy: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  attenMaskOptional:
    {in: tensor, optional: true, dtypes: [BOOL, UINT8], rank: 5, strided: true,
     shape: "[query.shape[0], 1, query.shape[2], 1, key1.shape[3]]"}
  softmaxMax: {in: tensor, dtypes: [FLOAT], rank: 5, strided: true, shape: statistics_shape, values: {duplicates: false}}
  softmaxSum: {in: tensor, like: softmaxMax, shape: softmaxMax.shape, values: {duplicates: false}}
  attentionIn: {in: tensor, like: query, dtype: query.dtype, shape: query.shape, values: {duplicates: false}}
  scaleValue: {in: double}
  dqOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  dk1Out: {out: tensor, like: query, dtype: query.dtype, shape: key1.shape}
  dv1Out: {out: tensor, like: query, dtype: query.dtype, shape: key1.shape}
  dk2Out: {out: tensor, like: query, dtype: query.dtype, shape: key2.shape, bulky: true}
  dv2Out: {out: tensor, like: query, dtype: query.dtype, shape: key2.shape, bulky: true}
let:
  call: "[query, key1, value1, key2, value2, attenMaskOptional, scaleValue]"
  saved: "[dy, attentionIn, softmaxMax, softmaxSum]"
errors:
  161002: ["*-dtype", "*-format"]
  561002:
    [batch-in-range, heads-in-range, rows-aligned, columns-aligned, keys-aligned, head-size-supported, first-key-fits,
     value1-shape, value2-shape, dy-shape, attentionIn-shape, softmaxSum-shape]
draw:
  scaleValue: scale
data: floyd_attention_kernel.backward_data(call, dy)
kernel: floyd_attention_kernel.backward(call, saved)
faults:
  dq-of-last-tile-only: tail
  second-dk-not-scaled: dispatch
oracle: floyd_attention.backward(call, saved)
errata:
  scaleValue: The formulas of the gradients divide by the root of d, for which scaleValue stands.
earlier:
  "8.5": {page: null}
