format: 1
op: aclnnUniqueDim
extends: aclnn
page: ops-nn/index/unique_with_counts_ext2/docs/aclnnUniqueDim.md
header: aclnn_unique_dim.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL]
    rank: [1, 8]
    strided: true
  sorted: {in: bool}
  returnInverse: {in: bool}
  dim: {in: int64}
  valueOut:
    out: tensor
    like: self
    strided: false
    dtype: self.dtype
    shape: self.shape
    shape_from_data: true
  inverseOut: {out: tensor, dtypes: [INT64], shape: "[slices]"}
  countsOut: {out: tensor, dtypes: [INT64], shape: "[slices]", shape_from_data: true}
let:
  slices: self.shape[dim]
rules:
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
  not-empty: {holds: self.numel > 0, says: "self has elements, or it is not said what shape is left"}
  no-timeout-risk:
    holds: slices <= 200000000
    products: [a3, a2]
    says: there are at most 200 million slices, beyond which the page warns of a timeout
    witness: {self: "[200000001]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, inverseOut-dtype, countsOut-dtype, valueOut-same-dtype, self-rank-max, dim-in-range]
dims:
  slices: slices
  width: self.numel // max(slices, 1)
draw:
  dim: axis(self.rank)
data: uniques.with_duplicates(self, dim, false)
aten: unique_dim(self, dim, true, true, true)
oracle: uniques.distinct(self, dim, sorted, returnInverse, true)
allows:
  "nan-*": {says: the page does not say whether two NaNs are alike}
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 1, 3, 3, 1, 1, 3]}
    sorted: false
    returnInverse: false
    dim: 0
    valueOut: {shape: [4, 2], dtype: FLOAT}
    inverseOut: {shape: [4], dtype: INT64}
    countsOut: {shape: [4], dtype: INT64}
  result: {}
errata:
  formula: In the worked example the counts are in another order than the values that they count.
  valueOut: >-
    The page gives the outputs no shapes, and the example sizes two by its result. Each starts as the largest
    that it can be, and the launch shortens valueOut and countsOut, which torch_npu relies on.
earlier:
  "8.5":
    products: [a3, a2]
    errata: {valueOut.strided: A view cannot take the shape that the launch gives it.}
