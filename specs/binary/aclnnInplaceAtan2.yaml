format: 1
op: aclnnInplaceAtan2
in_place_of: aclnnAtan2
params:
  selfRef: {unclear: {950 a3 a2 310p 910: [INT32, INT64, INT16, INT8, UINT8, BOOL]}}
  other: {unclear: {}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    other: {shape: [4, 2], dtype: FLOAT, data: [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]}
  result: {selfRef: [0.124355, 0.27829966, 0.4636476, 0.67474097, 0.8960554, 1.1071488, 1.2924967, 1.4464413]}
errata:
  formula: The formula is atan(self / other), but the text calls the inputs y and x, so the quadrant counts.
  selfRef: >-
    The page lists integers and BOOL, but says that this does what aclnnAtan2 does, whose output is floating.
earlier:
  "9.1":
    params:
      selfRef: {lacks: {950: [DOUBLE]}}
      other: {lacks: {950: [BOOL, DOUBLE, INT16, INT32, INT64, INT8, UINT8]}}
  "8.5": {products: [a3, a2]}
