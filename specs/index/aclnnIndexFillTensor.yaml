format: 1
op: aclnnIndexFillTensor
extends: aclnn
page: ops-nn/index/index_fill_d/docs/aclnnIndexFillTensor&aclnnInplaceIndexFillTensor.md
header: aclnn_index_fill_tensor.h
products: [950, a3, a2]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64, BOOL], rank: [0, 8], strided: true}
  dim: {in: int64}
  index: {in: int_array}
  value: {in: scalar, like: self, dtype: self.dtype, unclear: {950 a3 a2: [DOUBLE]}, nonfinite: true}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  places: self.shape[dim] if self.rank > 0 else 1
  along: wrapped(dim, self.rank)
rules:
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
  index-below-size: {holds: all(place < places for place in index), says: each index is below dim's size}
  index-not-negative: {holds: all(place >= 0 for place in index), says: no index is negative}
  index-from-the-end:
    holds: all(place >= -places for place in index)
    says: no index counts back past the start of dim
    witness: {index: "[-places - 1]"}
  index-given: {holds: len(index) > 0, says: index is not empty}
  index-dtype: {says: index holds INT64, untestable: an aclIntArray is always int64}
  value-fits: {holds: "fits(value.value, self)", says: the dtype of self can hold value}
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, value-dtype, dim-in-range, self-rank-max, index-below-size, out-shape,
    out-same-dtype]
compared: [index-not-negative, index-given, value-same-dtype, value-unclear]
dims:
  batch: prod(self.shape[:along])
  rows: places
  columns: prod(self.shape[along + 1:])
  indices: len(index)
draw:
  dim: axis(self.rank)
  # The odd integers are just past what float16, float32 and float64 hold.
  numbers: "[1, 0, -1, 7, 2049, 65504, 16777217, 9007199254740993, 0.1, -2.5, -1e9, -inf, inf, nan]"
  value: pick([n for n in numbers if fits(n, self) and fits(n, dtype_of('value'))])
  index: "[between(0, places - 1) for _ in range(size(1, 1024))]"
independent: other_axes(self, dim)
oracle: indexing.fill(self, dim, index, value)
piecewise: indexing.fill_in_windows(self, dim, index, value)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    dim: 1
    index: [0]
    value: {value: 10, dtype: FLOAT}
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [10, 1, 2, 10, 4, 5, 10, 7, 8]}
errata:
  value: >-
    It must convert to the dtype of self in one column, and have it in the next. Another dtype is open, and so
    is DOUBLE, which PyTorch passes.
