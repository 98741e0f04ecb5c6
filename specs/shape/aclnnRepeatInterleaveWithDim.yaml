format: 1
op: aclnnRepeatInterleaveWithDim
extends: repeated_by_counts
page: ops-nn/index/repeat_interleave/docs/aclnnRepeatInterleaveWithDim.md
header: aclnn_repeat_interleave.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64, BOOL]
    rank: [1, 8]
    strided: true
  repeats: {in: tensor, dtypes: [INT32, INT64], rank: [0, 1], strided: true}
  dim: {in: int64}
  outputSize: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "replaced(self.shape, dim, outputSize)"}
let: {slices: "self.shape[dim]"}
rules:
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, repeats-dtype, out-same-dtype, repeats-rank-max, dim-in-range, count-for-each-slice,
    self-rank]
dims:
  batch: prod(self.shape[:wrapped(dim, self.rank)])
  columns: prod(self.shape[wrapped(dim, self.rank) + 1:])
draw:
  dim: axis(self.rank)
independent: {"*": "other_axes(self, dim)", repeats: []}
aten: repeat_interleave.self_Tensor(self, repeats, dim, output_size=outputSize)
oracle: repeats.interleave(self, repeats, dim, outputSize)
example:
  args:
    self: {shape: [2, 3], dtype: INT64, data: [3, 4, 5, -3, -4, -5]}
    repeats: {shape: [2], dtype: INT64, data: [1, 2]}
    dim: 0
    outputSize: 3
    out: {shape: [3, 3], dtype: INT64}
  result: {out: [3, 4, 5, -3, -4, -5, -3, -4, -5]}
earlier:
  "8.5": {products: [a3, a2]}
