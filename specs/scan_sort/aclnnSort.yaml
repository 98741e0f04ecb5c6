format: 1
op: aclnnSort
extends: along_lines
page: ops-math/math/sort/docs/aclnnSort.md
header: aclnn_sort.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    except: {a3 a2: [UINT16, UINT32, UINT64]}
    rank: [1, 8]
    strided: true
  stable: {in: bool}
  dim: {in: int64}
  descending: {in: bool}
  valuesOut:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    except: {a3 a2: [UINT16, UINT32, UINT64], 950: [DOUBLE]}
    shape: self.shape
  indicesOut: {out: tensor, dtypes: [INT64], rank: [1, 8], strided: true, shape: self.shape}
rules:
  bf16-axis-not-one:
    holds: line != 1 and wrapped(dim, self.rank) != 1
    when: self.dtype == "BF16"
    products: [a3, a2]
    says: for BF16, the sorted axis neither has size 1 nor is axis 1
  conversion-defined:
    holds: castable(self, valuesOut) and not cast_disputed(self, valuesOut)
    says: self's dtype converts to valuesOut's beyond dispute
  conversion-promised:
    holds: valuesOut.dtype in [self.dtype, DOUBLE]
    says: valuesOut has the dtype of self, or DOUBLE, which only a conversion can give
  integer-size:
    holds: self.numel <= (150000000 if self.dtype == "INT64" else 725000000)
    when: self.dtype in ["INT64", "INT32", "INT16", "INT8", "UINT8"]
    says: an integer self is small enough not to time out
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-shape", dim-in-range]
compared: ["*-rank-min", bf16-axis-not-one, conversion-promised]
independent: other_axes(self, dim)
aten: sort.stable(self, stable=stable, dim=dim, descending=descending)
oracle: order.sort(self, stable, dim, descending, valuesOut)
piecewise:
  call: long_lines.sort(self, dim, descending, stable)
  when: self.numel == line and valuesOut.dtype == self.dtype
example:
  args:
    self: {shape: [3, 4], dtype: INT64, data: [7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6]}
    stable: false
    dim: 0
    descending: false
    valuesOut: {shape: [3, 4], dtype: INT64}
    indicesOut: {shape: [3, 4], dtype: INT64}
  result:
    valuesOut: [3, 4, 1, 2, 7, 8, 5, 6, 11, 12, 9, 10]
    indicesOut: [2, 2, 1, 1, 0, 0, 2, 2, 1, 1, 0, 0]
errata:
  valuesOut: The page does not say that its dtype may differ from that of self, except by listing DOUBLE.
  dim: For BF16 the axis "cannot equal 1", which may mean its size or its number. Both are open.
earlier:
  "9.0":
    params: {valuesOut: {lacks: {950: [BOOL]}}}
    rules:
      conversion-promised:
        holds: valuesOut.dtype in [self.dtype, DOUBLE] or (self.dtype == BOOL and product == '950')
        says: valuesOut has the dtype of self, unless only one of the two lists has the dtype in question
  "8.5": {products: [950, a3, a2]}
