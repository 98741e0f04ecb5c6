format: 1
op: aclnnCummax
extends: along_lines
page: ops-math/math/cummax/docs/aclnnCummax.md
header: aclnn_cummax.h
products: [a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
    except: {a3: [BF16]}
    rank: [0, 8]
    strided: true
  dim: {in: int64}
  valuesOut: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
  indicesOut: {out: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", "*-shape", dim-in-range]
independent: other_axes(self, dim)
aten: cummax(self, dim)
oracle: order.running_extreme(self, dim, true, valuesOut.dtype)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [3, 3, 2, 1, 4, 2, 6, 7]}
    dim: 0
    valuesOut: {shape: [2, 4], dtype: FLOAT}
    indicesOut: {shape: [2, 4], dtype: INT64}
  result: {valuesOut: [3, 3, 2, 1, 4, 3, 6, 7], indicesOut: [0, 0, 0, 0, 1, 0, 1, 1]}
errata:
  dim: The parameter table's range leaves out the last axis, and the error table's has it.
  valuesOut: >-
    The page does not tie its dtype to that of self, and the header has a conversion. Another is open.
earlier:
  "8.5":
    products: [a3, a2]
    params: {self valuesOut: {has: {a3: [BF16]}}, self: {rank: [1, 8]}}
    compared: [self-rank-min]  # the error table gives a 0-d self a range for dim
