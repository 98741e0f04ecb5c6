format: 1
op: aclnnCIoU
extends: aclnn
page: ops-cv/objdetect/ciou/docs/aclnnCIoU.md
header: aclnn_ciou.h
products: [950]
params:
  bBoxes: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 2, strided: true, values: {duplicates: true}}
  gtBoxes: {in: tensor, like: bBoxes, dtype: bBoxes.dtype, shape: bBoxes.shape, values: {duplicates: true}}
  trans: {in: bool}
  isCross: {in: bool}
  mode: {in: string, choices: [iou, iof]}
  overlap: &row {out: tensor, like: bBoxes, dtype: bBoxes.dtype, shape: "[1, bBoxes.shape[1]]"}
  atanSub: *row
rules:
  four-coordinates:
    {holds: "bBoxes.shape[0] == 4", says: a box has four coordinates, witness: {bBoxes: "[5, 1024]"}}
  whole-tiles:
    holds: bBoxes.shape[1] % 1024 == 0
    says: the boxes are a multiple of 1024
    witness: {bBoxes: "[4, pick([1, 512, 1023, 1025])]"}
  in-pairs: {holds: not isCross, says: isCross is false}
errors:
  161001: [bBoxes-null, gtBoxes-null, overlap-null, atanSub-null]
  161002:
    ["*-rank", "*-same-dtype", "*-dtype", "*-format", "*-shape", four-coordinates, whole-tiles, in-pairs,
     mode-choice]
dims: {tiles: "bBoxes.shape[1] // 1024"}
draw:
  bBoxes: "[4, 1024 * ceil_div(size() if chance(0.8) else between(1, 4096), 1024)]"
  isCross: "false"
data: box_data.pairs(bBoxes, gtBoxes, 0, trans)
kernel: box_kernel.complete_iou(bBoxes, gtBoxes, trans, mode)
faults:
  aspect-term-dropped: dispatch
  area-limited-instead-of-sides: special-values
  areas-in-float16: precision
oracle: box_overlap.complete_iou(bBoxes, gtBoxes, trans, mode)
example:
  args:
    bBoxes: {shape: [4, 1024], dtype: FLOAT}
    gtBoxes: {shape: [4, 1024], dtype: FLOAT}
    trans: false
    isCross: false
    mode: iou
    overlap: {shape: [1, 1024], dtype: FLOAT}
    atanSub: {shape: [1, 1024], dtype: FLOAT}
  result: {}
errata:
  overlap: It is described as the plain IoU or IoF. The formula, which counts, gives the complete one.
  trans: The page does not say whether x and y are a box's centre or its corner. Either passes.
  example: Its boxes have no area, against the page's own constraint. Here they are drawn.
earlier:
  "8.5": {page: null}
