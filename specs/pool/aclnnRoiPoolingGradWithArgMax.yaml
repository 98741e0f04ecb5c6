format: 1
op: aclnnRoiPoolingGradWithArgMax
extends: aclnn
page: ops-cv/objdetect/roi_pooling_grad_with_arg_max/docs/aclnnRoiPoolingGradWithArgMax.md
header: aclnn_roi_pooling_grad_with_arg_max.h
products: [950]
deterministic: false
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16]
    rank: 4
    strided: true
    shape: "[rois.shape[0], gradInputRef.shape[1]] + bins"
    dims: [regions, channels, out_height, out_width]
  gradInputRef: {inout: tensor, like: gradOutput, dtype: gradOutput.dtype, dims: [batch, _, height, width]}
  rois: {in: tensor, like: gradOutput, rank: 2, dtype: gradOutput.dtype, values: {duplicates: true}}
  argmax:
    in: tensor
    like: gradOutput
    dtypes: [INT32]
    shape: gradOutput.shape
    values: {index_below: "prod(gradInputRef.shape[2:])", min: -1, duplicates: true}
  pooledH: {in: int64}
  pooledW: {in: int64}
  spatialScale: {in: double}
let: {bins: "[pooledH, pooledW]"}
rules:
  five-columns: {holds: "rois.shape[1] == 5", says: a region has an image and four coordinates}
  bins-positive: {holds: min(bins) > 0, says: pooledH and pooledW are above 0}
  scale-positive: {holds: spatialScale > 0, says: "spatialScale is above 0, as pooling demands"}
  not-empty: {holds: gradOutput.numel > 0 and gradInputRef.numel > 0, says: no tensor is empty}
  at-most-1024:
    holds: max(rois.shape[0], gradOutput.shape[0]) <= 1024
    says: there are at most 1,024 regions
    witness: {count: 1025}
  rois-not-negative: {says: no element of rois is negative, untestable: the first phase cannot read elements}
  corners-in-order:
    says: each region starts before it ends
    untestable: the first phase cannot read elements
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", gradInputRef-same-dtype, "*-rank", "*-shape", bins-positive, at-most-1024, rois-not-negative,
     corners-in-order]
draw:
  images: shape(4)
  count: size(1, min(max(2**22 // max(prod(images[1:]), 1), 1), 1024))  # each costs as much as its image
  gradInputRef: images
  rois: "[count, 5]"
  pooledH: size(1, 130)
  pooledW: size(1, 130)
  gradOutput: "[count, images[1]] + bins"
  spatialScale: pick([1, 1, 0.5, 0.25, 0.0625, real(0.05, 1)])
data: roi_pool.pooled_indices(rois, gradInputRef.shape, bins, spatialScale)
independent: {gradOutput: 1, gradInputRef: 1, argmax: 1}
oracle: roi_pool.gradient(gradOutput, rois, argmax, gradInputRef.shape)
errata:
  formula: >-
    Its case distinction counts an index from 1 on. The words beside it count the element that was chosen, so
    only -1 is left out. The former content of gradInputRef has no part in it.
  argmax: A row gives it the dtype of gradOutput, but it is INT32.
  rois: >-
    Its row says (image, x1, x2, y1, y2), and the page of pooling (image, x1, y1, x2, y2). The formula needs
    only the image, and the corners that are drawn are in order either way.
earlier:
  "8.5": {page: null}
