format: 1
op: aclnnSearchSorteds
extends: sorted_lines
page: ops-math/math/search_sorted/docs/aclnnSearchSorteds.md
header: aclnn_searchsorted.h
products: [a3, a2, 910]
params:
  sortedSequence:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, UINT8, INT16, INT32, INT64]
    rank: 1
    strided: true
  self: {in: scalar, like: sortedSequence, nonfinite: true}
  outInt32: {in: bool}
  right: {in: bool}
  sorter: {in: tensor, optional: true, dtypes: [INT64], strided: true, shape: sortedSequence.shape}
  out: {out: tensor, dtypes: [INT32, INT64], dtype: INT32 if outInt32 else INT64, shape: "[1]"}
let:
  readings: promotions(sortedSequence, self, false)
rules:
  promotable: {untestable: every two of the listed dtypes have one, holds: null}
  self-fits:
    holds: all(fits(self.value, dtype) for dtype in readings)
    says: the promoted dtype can hold self
    witness: {sortedSequence.dtype: INT8, self.dtype: INT64, self: 300}
  out-of-one-element: {holds: out.numel == 1, says: out has one element}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, promotable, sorter-shape, sortedSequence-rank]
compared: [out-shape]
draw:
  # The wide integers are those that the data holds too, and that float32 or float64 does not.
  numbers: "[0, 1, -1, 2, 3, 50, 100, -60, 0.5, -0.25, 0.1, 1.5, 2**24 + 1, 2**53 + 1, -inf, inf, nan]"
  self: pick([n for n in numbers if fits(n, dtype_of('self'))])
aten:
  call: searchsorted.Scalar(sortedSequence, self, right=right, sorter=sorter)
  when: self.dtype == sortedSequence.dtype
oracle: search.insertion_points(sortedSequence, self, right, sorter, readings)
allows:
  "nan-*": {says: a sequence with a NaN is not sorted}
example:
  args:
    sortedSequence: {shape: [4], dtype: FLOAT, data: [1, 3, 6, 8]}
    self: {value: 5, dtype: FLOAT}
    outInt32: false
    right: false
    sorter: {shape: [4], dtype: INT64, data: [0, 1, 2, 3]}
    out: {shape: [1], dtype: INT64}
  result: {out: [2]}
earlier:
  "8.5": {products: [a3, a2]}
