format: 1
op: aclnnMultiScaleDeformableAttnFunction
extends: sampled_maps
page: ops-nn/vfusion/multi_scale_deformable_attn_function/docs/aclnnMultiScaleDeformableAttnFunction.md
header: aclnn_multi_scale_deformable_attn_function.h
products: [950, a3, a2, 310p]
deterministic: [a3, a2, 310p]
deterministic_on_request: [950]
params:
  value: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: 4, strided: true}
  spatialShape: {in: tensor, dtypes: [INT32, INT64], rank: 2, strided: true}
  levelStartIndex: {in: tensor, like: spatialShape, rank: 1, shape: "spatialShape.shape[:1]"}
  location: {in: tensor, like: value, rank: 6, dtype: value.dtype}
  attnWeight: {in: tensor, like: value, rank: 5, dtype: value.dtype, shape: "location.shape[:5]"}
  output: {out: tensor, like: value, rank: 3, dtype: value.dtype, shape: result_shape}
let:
  fewest_queries: 32
  is_narrow: product == '310p'
rules:
  enough-queries: {holds: queries >= 32, says: there are at least 32 queries, witness: {count: 31}}
  usual-counts:
    holds: heads in [2, 4, 8] and points in [4, 8]
    products: [310p]
    says: there are 2, 4 or 8 heads, and 4 or 8 points
    witness: {group: 3}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", value-rank, spatialShape-rank, levelStartIndex-rank, location-rank,
    attnWeight-rank, shapes-are-pairs, locations-are-pairs,
    channels-in-blocks, "limit-of-*", enough-queries, usual-counts]
independent: [{value: 0, location: 0, attnWeight: 0, output: 0}]
kernel: deformable_attention_kernel.attend(value, spatialShape, levelStartIndex, location, attnWeight)
oracle: deformable_attention.attend(value, spatialShape, levelStartIndex, location, attnWeight)
example:
  args:
    value: {shape: [1, 1, 2, 32], dtype: FLOAT}
    spatialShape: {shape: [1, 2], dtype: INT32, data: [1, 1]}
    levelStartIndex: {shape: [1], dtype: INT32, data: [0]}
    location: {shape: [1, 32, 2, 1, 4, 2], dtype: FLOAT}
    attnWeight: {shape: [1, 32, 2, 1, 4], dtype: FLOAT}
    output: {shape: [1, 32, 64], dtype: FLOAT}
  result: {}
errata:
  location: The table has y before x, and the forward formula x before y. Either is accepted.
  border: The page does not say what lies outside a map. Zeros are accepted, and so is the edge.
earlier:
  "9.1": {products: [a3, a2, 310p]}
  "8.5": {products: [a3, a2]}
