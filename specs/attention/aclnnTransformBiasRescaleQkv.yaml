format: 1
op: aclnnTransformBiasRescaleQkv
extends: aclnn
page: ops-math/math/transform_bias_rescale_qkv/docs/aclnnTransformBiasRescaleQkv.md
header: aclnn_transform_bias_rescale_qkv.h
products: [950, a3, a2]
params:
  qkv: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 3, strided: true, dims: [batch, tokens, _]}
  qkvBias: {in: tensor, like: qkv, rank: 1, dtype: qkv.dtype, shape: "qkv.shape[2:]"}
  numHeads: {in: int64}
  qOut: &by-head {out: tensor, like: qkv, rank: 4, dtype: qkv.dtype, shape: by_head}
  kOut: *by-head
  vOut: *by-head
let:
  by_head: "[qkv.shape[0], numHeads, qkv.shape[1], width]"
  width: qkv.shape[2] // (3 * numHeads)
rules:
  some-heads: {holds: numHeads > 0, says: numHeads is above 0}
  whole-heads:
    {holds: "qkv.shape[2] % (3 * numHeads) == 0", when: numHeads > 0, says: qkv holds whole heads}
  bias-not-empty: {holds: qkvBias.numel > 0, says: qkvBias is not empty}
  not-empty: {holds: qkv.numel > 0, says: "qkv is not empty, of which the page says nothing"}
errors:
  161001: ["*-null"]
  161002: [qkv-dtype, qkvBias-dtype, qkv-format, qkvBias-format, qkvBias-same-dtype, qkv-rank, qkvBias-rank,
    qkvBias-shape, whole-heads, bias-not-empty]
dims: {heads: numHeads, width: width}
draw:
  numHeads: size()
  qkv: "[size(), size(), 3 * numHeads * size()]"
independent: [{qkv: 0, qOut: 0, kOut: 0, vOut: 0}, {qkv: 1, qOut: 2, kOut: 2, vOut: 2}]
aten: {call: "_transform_bias_rescale_qkv(qkv, qkvBias, numHeads)", in_float64: true}
oracle: fused_pointwise.split_heads(qkv, qkvBias, numHeads)
example:
  args:
    qkv: {shape: [3, 4, 144], dtype: FLOAT}
    qkvBias: {shape: [144], dtype: FLOAT}
    numHeads: 3
    qOut: &result {shape: [3, 3, 4, 16], dtype: FLOAT}
    kOut: *result
    vOut: *result
  result: {}
earlier:
  "8.5": {products: [a3, a2]}
