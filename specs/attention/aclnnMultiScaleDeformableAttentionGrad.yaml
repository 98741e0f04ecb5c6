format: 1
op: aclnnMultiScaleDeformableAttentionGrad
extends: sampled_maps
page: ops-nn/vfusion/multi_scale_deformable_attention_grad/docs/aclnnMultiScaleDeformableAttentionGrad.md
header: aclnn_multi_scale_deformable_attention_grad.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  value: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 4, strided: true}
  spatialShape: {in: tensor, dtypes: [INT32, INT64], rank: 2, strided: true}
  levelStartIndex: {in: tensor, like: spatialShape, rank: 1, shape: "spatialShape.shape[:1]"}
  location: {in: tensor, like: value, rank: 6, dtype: value.dtype}
  attnWeight: {in: tensor, like: value, rank: 5, dtype: value.dtype, shape: "location.shape[:5]"}
  gradOutput:
    {in: tensor, like: value, rank: 3, dtype: value.dtype, shape: result_shape, values: {finite: true}}
  gradValue: {out: tensor, like: value, dtype: value.dtype, shape: value.shape}
  gradLocation: {out: tensor, like: location, dtype: value.dtype, shape: location.shape}
  gradAttnWeight: {out: tensor, like: attnWeight, dtype: value.dtype, shape: attnWeight.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", channels-in-blocks, "limit-of-*"]
independent:
  - {value: 0, location: 0, attnWeight: 0, gradOutput: 0, gradValue: 0, gradLocation: 0, gradAttnWeight: 0}
kernel: >-
  deformable_attention_kernel.gradients(gradOutput, value, spatialShape, levelStartIndex, location,
  attnWeight)
faults: {slope-per-pixel: dispatch}
oracle: deformable_attention.gradients(gradOutput, value, spatialShape, levelStartIndex, location, attnWeight)
example:
  args:
    value: {shape: [1, 1, 1, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    spatialShape: {shape: [1, 2], dtype: INT32, data: [1, 1]}
    levelStartIndex: {shape: [1], dtype: INT32, data: [0]}
    location:
      shape: [1, 32, 1, 1, 1, 2]
      dtype: FLOAT
      data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    attnWeight:
      shape: [1, 32, 1, 1, 1]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    gradOutput:
      shape: [1, 32, 8]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    gradValue: {shape: [1, 1, 1, 8], dtype: FLOAT}
    gradLocation: {shape: [1, 32, 1, 1, 1, 2], dtype: FLOAT}
    gradAttnWeight: {shape: [1, 32, 1, 1, 1], dtype: FLOAT}
  result: {}  # it depends on what lies outside the map
errata:
  location: The table has y before x, and the forward formula x before y. Either is accepted.
  border: The page does not say what lies outside a map. Zeros are accepted, and so is the edge.
earlier:
  "9.1":
    errors: {161002: ['*-same-dtype']}
    products: [a3, a2]
    deterministic_on_request: false
  "8.5": {deterministic_on_request: true}
