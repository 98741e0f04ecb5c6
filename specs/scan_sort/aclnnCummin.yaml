format: 1
op: aclnnCummin
extends: along_lines
page: ops-math/math/cummin/docs/aclnnCummin.md
header: aclnn_cummin.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values:  # the page promises no more for INT32
      min: -16777215 if self.dtype == INT32 else null
      max: 16777215 if self.dtype == INT32 else null
  dim: {in: int64}
  valuesOut: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
  indicesOut: {out: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true, shape: self.shape}
rules:
  self-castable: {holds: "castable(self, valuesOut)", says: the dtype of self converts to that of valuesOut}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-shape", dim-in-range, self-castable, "*-rank-max"]
compared: [valuesOut-same-dtype]
independent: other_axes(self, dim)
aten: cummin(self, dim)
oracle: order.running_extreme(self, dim, false, valuesOut.dtype)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [3, 3, 2, 1, 4, 2, 6, 7]}
    dim: 0
    valuesOut: {shape: [2, 4], dtype: FLOAT}
    indicesOut: {shape: [2, 4], dtype: INT64}
  result: {valuesOut: [3, 3, 2, 1, 3, 2, 2, 1], indicesOut: [0, 0, 0, 0, 0, 1, 0, 0]}
errata:
  dim: The parameter table's range leaves out the last axis, and the error table's has it.
  valuesOut: One row wants the dtype of self, and another only one that it converts to. Another is open.
earlier:
  "8.5": {products: [a3, a2], open: [self-castable]}
