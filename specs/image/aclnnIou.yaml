format: 1
op: aclnnIou
extends: aclnn
page: ops-cv/objdetect/iou_v2/docs/aclnnIou.md
header: aclnn_iou.h
products: [950, a3, a2, 310p]
params:
  bBoxes:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [BF16]}
    rank: 2
    strided: true
    dims: [m, _]
    values: {duplicates: true}
  gtBoxes: {in: tensor, like: bBoxes, dtype: bBoxes.dtype, dims: [n, _], values: {duplicates: true}}
  mode: {in: string, choices: [iou, iof]}
  eps: {in: float}
  aligned: {in: bool}
  overlap:
    {out: tensor, like: bBoxes, dtype: bBoxes.dtype,
     shape: "[bBoxes.shape[0], 1 if aligned else gtBoxes.shape[0]]"}
rules:
  four-coordinates:
    {holds: "bBoxes.shape[1] == 4 and gtBoxes.shape[1] == 4", says: a box has four coordinates}
  aligned-pairs: {holds: "bBoxes.shape[0] == gtBoxes.shape[0]", when: aligned, says: aligned sets are as long}
  aligned-column: {holds: "overlap.shape[1] == 1", when: aligned, says: aligned sets give one column}
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
  inner-checks: {untestable: the page names no call that fails them}
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  161001: [bBoxes-null, gtBoxes-null, overlap-null]
  161002:
    ["*-rank", "*-same-dtype", "*-dtype", "*-format", four-coordinates, aligned-pairs, aligned-column,
     mode-choice, eps-not-negative]
  561103: [inner-checks]
  361001: [runtime-works]
draw:
  bBoxes: "[size(), 4]"
  gtBoxes: bBoxes.shape if aligned else [size(), 4]
  eps: pick([0, 0, 1e-6, 0.01, 1])
data: box_data.pairs(bBoxes, gtBoxes, 1, false)
independent:
  - {bBoxes: 0, gtBoxes: "0 if aligned else []", overlap: 0}
  - {gtBoxes: "[] if aligned else 0", overlap: "[] if aligned else 1"}
kernel: box_kernel.iou(bBoxes, gtBoxes, mode, eps, aligned)
faults:
  box-eps-ignored: dispatch
  iof-over-the-prediction: dispatch
  area-limited-instead-of-sides: special-values
  areas-in-float16: precision
oracle: box_overlap.iou(bBoxes, gtBoxes, mode, eps, aligned)
example:
  args:
    bBoxes: {shape: [2, 4], dtype: FLOAT, data: [1, 1, 5, 3, 1, 1, 5, 3]}
    gtBoxes: {shape: [2, 4], dtype: FLOAT, data: [4, 2, 9, 5, 4, 2, 9, 5]}
    mode: iou
    eps: 0
    aligned: true
    overlap: {shape: [2, 1], dtype: FLOAT}
  result: {overlap: [0.04545455, 0.04545455]}
errata:
  eps: The formula lacks it. It may join an intersection's sides before or after they are limited to 0.
earlier:
  "8.5": {products: [a3, a2]}
