format: 1
op: aclnnAtan2
extends: unpromoted_tensors
page: ops-math/math/atan2/docs/aclnnAtan2&aclnnInplaceAtan2.md
header: aclnn_atan2.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1]}
  other: {in: tensor, like: self, values: {points: [0, 1, -1]}}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, DOUBLE, BF16], shape: broadcast(*shapes)}
let:
  result: floated(common)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, "*-rank", out-shape]
independent: elementwise
aten: atan2(self, other)
oracle: power.atan2(self, other, result, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    other: {shape: [4, 2], dtype: FLOAT, data: [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.124355, 0.2782997, 0.4636476, 0.6747409, 0.8960554, 1.1071487, 1.2924967, 1.4464413]}
errata:
  formula: The formula is atan(self / other), but the text calls the inputs y and x, so the quadrant counts.
earlier:
  "9.1":
    params:
      self other: {lacks: {950: [BOOL, DOUBLE, INT16, INT32, INT64, INT8, UINT8]}}
      out: {lacks: {950: [DOUBLE]}}
  "8.5": {products: [a3, a2]}
