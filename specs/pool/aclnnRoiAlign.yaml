format: 1
op: aclnnRoiAlign
extends: roi_alignment
page: ops-cv/objdetect/roi_align/docs/aclnnRoiAlign.md
header: aclnn_roi_align.h
products: [a3, a2, 310p, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16], formats: [NCHW], rank: 4, strided: true}
  rois: {in: tensor, like: self, formats: [ND], rank: 2, dtype: self.dtype, values: {duplicates: true}}
  batchIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    shape: "[count]"
    values: {index_below: "images[0]"}
  mode: {in: string, choices: [avg, max]}
  outputHeight: {in: int32}
  outputWidth: {in: int32}
  samplingRatio: {in: int32}
  spatialScale: {in: float}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "[count, images[1]] + bins"}
let:
  images: self.shape
  bins: "[outputHeight, outputWidth]"
  count: rois.shape[0]
rules:
  four-coordinates: {holds: "rois.shape[1] == 4", says: a box has four coordinates}
errors:
  161001: [self-null, rois-null, batchIndices-null, out-null]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", mode-choice, ratio-not-negative, scale-positive]
draw:
  self: drawn_images
  rois: "[drawn_count, 4]"
  outputHeight: drawn_bins[0]
  outputWidth: drawn_bins[1]
data: roi_align.inside('rois', rois, images, spatialScale)
independent: {self: 1, out: 1}
kernel: roi_align_kernel.pooled(self, rois, batchIndices, bins, spatialScale, samplingRatio, mode=mode)
oracle: roi_align.pooled(self, rois, batchIndices, bins, spatialScale, samplingRatio, mode=mode)
errata:
  formula: >-
    The page has none, and that of aclnnRoiAlignV2 names ONNX opset 10. Its maximum may be that of the
    samples, as ONNX describes it, or of their weighted terms, as ONNX computes it.
  example: Its box lies outside the image, against the page's own constraint.
  batchIndices: The header says INT64. The page says INT32 in its table, its error table and its example.
earlier:
  "8.5": {products: [a3, a2]}
