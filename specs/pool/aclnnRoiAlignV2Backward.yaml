format: 1
op: aclnnRoiAlignV2Backward
extends: roi_alignment
page: ops-cv/objdetect/roi_align_grad/docs/aclnnRoiAlignV2Backward.md
header: aclnn_roi_align_v2_backward.h
products: [950, a3, a2, 910]
deterministic: false
deterministic_on_request: true
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT], formats: [NCHW], rank: 4, strided: true, shape: "[count, images[1]] + bins"}
  boxes: {in: tensor, like: gradOutput, formats: [ND], rank: 2, values: {duplicates: true}}
  inputShape: {in: int_array, length: 4}
  pooledHeight: {in: int64}
  pooledWidth: {in: int64}
  spatialScale: {in: float}
  samplingRatio: {in: int64}
  aligned: {in: bool}
  gradInput: {out: tensor, like: gradOutput, shape: inputShape}
let:
  images: inputShape
  bins: "[pooledHeight, pooledWidth]"
  count: boxes.shape[0]
rules:
  five-columns: {holds: "boxes.shape[1] == 5", says: a box has an image and four coordinates}
errors:
  161001: ["*-null"]
  161002:
    [gradOutput-dtype, gradInput-dtype, gradOutput-format, gradInput-format, "*-rank", "*-shape",
     five-columns, inputShape-length, ratio-not-negative, scale-positive]
draw:
  inputShape: drawn_images
  boxes: "[drawn_count, 5]"
  pooledHeight: drawn_bins[0]
  pooledWidth: drawn_bins[1]
  gradOutput: "[count, images[1]] + bins"
data: roi_align.inside('boxes', boxes, images, spatialScale)
independent: {gradOutput: 1, inputShape: 1, gradInput: 1}
kernel: roi_align_kernel.gradient(gradOutput, boxes, images, spatialScale, samplingRatio, aligned)
oracle: roi_align.gradient(gradOutput, boxes, images, spatialScale, samplingRatio, aligned)
example:
  args:
    gradOutput:
      shape: [1, 1, 3, 3]
      dtype: FLOAT
      format: NCHW
      data: [4.5, 6.5, 8.5, 16.5, 18.5, 20.5, 28.5, 30.5, 32.5]
    boxes: {shape: [1, 5], dtype: FLOAT, data: [0, -2, -2, 22, 22]}
    inputShape: [1, 1, 6, 6]
    pooledHeight: 3
    pooledWidth: 3
    spatialScale: 0.25
    samplingRatio: 2
    aligned: false
    gradInput: {shape: [1, 1, 6, 6], dtype: FLOAT, format: NCHW}
  result:
    gradInput: [1.125, 1.125, 1.625, 1.625, 2.125, 2.125, 1.125, 1.125, 1.625, 1.625, 2.125, 2.125, 4.125,
                4.125, 4.625, 4.625, 5.125, 5.125, 4.125, 4.125, 4.625, 4.625, 5.125, 5.125, 7.125, 7.125,
                7.625, 7.625, 8.125, 8.125, 7.125, 7.125, 7.625, 7.625, 8.125, 8.125]
errata:
  example: Its box starts before the image, against the page's own constraint.
  gradInput: The table calls it out.
earlier:
  "9.1": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
