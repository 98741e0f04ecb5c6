format: 1
op: aclnnNonMaxSuppression
extends: aclnn
page: ops-cv/objdetect/non_max_suppression_v6/docs/aclnnNonMaxSuppression.md
header: aclnn_non_max_suppression.h
products: [310p]
params:
  boxes:
    {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 3, strided: true, dims: [batch, boxes, _],
     values: {duplicates: true}}
  scores: {in: tensor, like: boxes, dtype: boxes.dtype, dims: [_, classes, _]}
  maxOutputBoxesPerClass: {in: int_array, length: 1}
  iouThreshold: {in: float_array, length: 1}
  scoreThreshold: {in: float_array, length: 1}
  centerPointBox: {in: int32, choices: [0, 1]}
  selectedIndices:
    {out: tensor, dtypes: [INT32], rank: 2, strided: true, shape: "[prod(scores.shape[:2]) * most, 3]"}
let:
  most: maxOutputBoxesPerClass[0]
  overlap: iouThreshold[0]
  least: scoreThreshold[0]
  is_strict: "true"
rules:
  same-batch: {holds: "boxes.shape[0] == scores.shape[0]", says: boxes and scores have the same batch}
  score-for-each-box: {holds: "boxes.shape[1] == scores.shape[2]", says: a class has a score for each box}
  four-coordinates: {holds: "boxes.shape[2] == 4", says: a box has four coordinates}
  overlap-in-range:
    holds: not (overlap < 0 or overlap > 1)
    says: iouThreshold lies in [0, 1]
    witness: {iouThreshold: "[pick([-0.01, 1.01])]"}
  score-in-range:
    holds: not (least < 0 or least > 1)
    says: scoreThreshold lies in [0, 1]
    witness: {scoreThreshold: "[pick([-0.01, 1.01])]"}
  at-most-700:
    holds: most <= 700
    says: a class has at most 700 boxes
    witness: {boxes: "[1, 701, 4]", maxOutputBoxesPerClass: "[701]"}
  some-box: {holds: most > 0 and scores.numel > 0, says: a box may be selected}
  enough-boxes:
    holds: most <= boxes.shape[1]
    says: no more boxes are asked for than there are, since the page does not count the rows then
    witness: {maxOutputBoxesPerClass: "[boxes.shape[1] + 1]"}
  count-dtype: {untestable: an aclIntArray has only one dtype}
  product-supported: {untestable: every call on another product is open}
errors:
  361001: [product-supported]
  161001: [boxes-null, scores-null, selectedIndices-null]
  161002:
    [boxes-dtype, scores-dtype, count-dtype, "*-format", boxes-rank, scores-rank, same-batch,
     score-for-each-box, four-coordinates, overlap-in-range, score-in-range, at-most-700,
     centerPointBox-choice]
compared: [enough-boxes]
draw:
  # Boxes are picked one after the other, so either the classes or the picks are few.
  is_long: chance(0.1)
  boxes: "[1 if is_long else size(1, 9), size(1, 65537), 4]"
  scores: "[boxes.shape[0], 1 if is_long else size(1, 17), boxes.shape[1]]"
  maxOutputBoxesPerClass: "[min(boxes.shape[1], pick([33, 100, 700]) if is_long else between(1, 6))]"
  iouThreshold: "[pick([0, 0.25, 0.5, 0.6, 1, real(0, 1)])]"
  scoreThreshold: "[pick([0, 0, 0.25, 0.5, 0.7, 1, real(0, 1)])]"
data: box_data.detections(boxes, scores, least, centerPointBox)
kernel: box_kernel.selected(boxes, scores, most, overlap, least, centerPointBox)
faults:
  equal-overlap-suppresses: special-values
  centres-taken-for-corners: dispatch
  boxes-of-first-image: dispatch
oracle: box_suppression.selected(boxes, scores, most, overlap, least, centerPointBox, is_strict)
example:
  args:
    boxes:
      shape: [1, 7, 4]
      dtype: FLOAT
      data: [49.1, 32.4, 51.0, 35.9, 49.3, 32.9, 51.0, 35.3, 49.2, 31.8, 51.0, 35.4, 35.1, 11.5, 39.1, 15.7,
             35.6, 11.8, 39.3, 14.2, 35.3, 11.5, 39.9, 14.5, 35.2, 11.7, 39.7, 15.7]
    scores: {shape: [1, 1, 7], dtype: FLOAT, data: [0.9, 0.9, 0.5, 0.5, 0.5, 0.4, 0.3]}
    maxOutputBoxesPerClass: [3]
    iouThreshold: [0.6]
    scoreThreshold: [0]
    centerPointBox: 0
    selectedIndices: {shape: [3, 3], dtype: INT32}
  result: {}  # its scores tie, so there are several
errata:
  selectedIndices: The page does not count its rows. As in the example, each class has as many as it may fill.
earlier:
  "9.0":
    let: {is_strict: 'false'}
    deterministic: false
