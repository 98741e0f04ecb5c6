format: 1
op: aclnnRoiAlignV2
extends: roi_alignment
page: ops-cv/objdetect/roi_align/docs/aclnnRoiAlignV2.md
header: aclnn_roi_align_v2.h
products: [a3, a2, 310p, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16], formats: [NCHW], rank: 4, strided: true}
  boxes: {in: tensor, like: self, formats: [ND], rank: 2, dtype: self.dtype, values: {duplicates: true}}
  pooledHeight: {in: int64}
  pooledWidth: {in: int64}
  spatialScale: {in: float}
  samplingRatio: {in: int64}
  aligned: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "[count, images[1]] + bins"}
let:
  images: self.shape
  bins: "[pooledHeight, pooledWidth]"
  count: boxes.shape[0]
rules:
  five-columns: {holds: "boxes.shape[1] == 5", says: a box has an image and four coordinates}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", "*-rank", out-shape, five-columns, images-not-empty, ratio-not-negative,
     scale-positive]
draw:
  self: drawn_images
  boxes: "[drawn_count, 5]"
  pooledHeight: drawn_bins[0]
  pooledWidth: drawn_bins[1]
data: roi_align.inside('boxes', boxes, images, spatialScale)
independent: {self: 1, out: 1}
kernel: roi_align_kernel.pooled(self, boxes, null, bins, spatialScale, samplingRatio, aligned)
oracle: roi_align.pooled(self, boxes, null, bins, spatialScale, samplingRatio, aligned)
example:
  args:
    self:
      shape: [1, 1, 6, 6]
      dtype: FLOAT
      format: NCHW
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
             27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
    boxes: {shape: [1, 5], dtype: FLOAT, data: [0, -2, -2, 22, 22]}
    pooledHeight: 3
    pooledWidth: 3
    spatialScale: 0.25
    samplingRatio: 2
    aligned: false
    out: {shape: [1, 1, 3, 3], dtype: FLOAT, format: NCHW}
  result: {out: [4.5, 6.5, 8.5, 16.5, 18.5, 20.5, 28.5, 30.5, 32.5]}
errata:
  formula: The page has none, and names torchvision.
  example: Its box starts before the image, against the page's own constraint.
earlier:
  "8.5": {products: [a3, a2]}
