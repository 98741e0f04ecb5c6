format: 1
op: aclnnRoiPoolingWithArgMax
extends: aclnn
page: ops-cv/objdetect/roi_pooling_with_arg_max/docs/aclnnRoiPoolingWithArgMax.md
header: aclnn_roi_pooling_with_arg_max.h
products: [950]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16]
    rank: 4
    strided: true
    dims: [batch, channels, height, width]
    values: {finite: true}
  rois: {in: tensor, like: x, rank: 2, dtype: x.dtype, dims: [regions, _], values: {duplicates: true}}
  pooled_h: {in: int64}
  pooled_w: {in: int64}
  spatial_scale_h: {in: float}
  spatial_scale_w: {in: float}
  y: {out: tensor, like: x, dtype: x.dtype, shape: "[rois.shape[0], x.shape[1]] + bins"}
  argmax: {out: tensor, like: x, dtypes: [INT32], shape: y.shape}
let:
  bins: "[pooled_h, pooled_w]"
  scales: "[spatial_scale_h, spatial_scale_w]"
rules:
  five-columns: {holds: "rois.shape[1] == 5", says: a region has an image and four coordinates}
  bins-positive: {holds: min(bins) > 0, says: pooled_h and pooled_w are above 0}
  scales-positive: {holds: not any(scale <= 0 for scale in scales), says: neither scale is 0 or less}
  not-empty: {holds: x.numel > 0 and rois.numel > 0, says: neither input is empty}
  batch-multiple-of-16: {holds: "x.shape[0] % 16 == 0", says: N is a multiple of 16}
  region-for-each-image: {holds: "rois.shape[0] == x.shape[0]", says: there are N regions}
  at-most-1024:
    holds: max(x.shape[0], rois.shape[0]) <= 1024
    says: there are at most 1,024 images and regions
    witness: {x: [1040, 1, 2, 2]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", x-rank, five-columns, bins-positive, scales-positive]
compared: [batch-multiple-of-16, region-for-each-image]
dims: {out_height: pooled_h, out_width: pooled_w}
draw:
  x: "[16 * ceil_div(size(1, 1024), 16), size(), size(), size()]"
  rois: "[x.shape[0], 5]"
  pooled_h: size(1, 130)
  pooled_w: size(1, 130)
  spatial_scale_h: pick([1, 1, 0.5, 0.25, 0.0625, 2, f32(real(0.05, 1.5))])
  spatial_scale_w: pick([spatial_scale_h, spatial_scale_h, 1, 0.125, f32(real(0.05, 1.5))])
data: roi_pool.regions(rois, x.shape, scales)
independent: {x: 1, y: 1, argmax: 1}
oracle: roi_pool.maxima(x, rois, bins, scales)
errata:
  example: Its N is 2, against the page's own constraint. Its C is 16.
earlier:
  "9.0":
    rules: {batch-multiple-of-16: null, region-for-each-image: null, at-most-1024: null}
    compared: []
    draw:
      x: shape(4)
      rois: "[size(1, max(2**22 // max(prod(x.shape[1:]), 1), 1)), 5]"
  "8.5": {page: null}
