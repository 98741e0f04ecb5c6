format: 1
op: aclnnRepeatInterleaveIntWithDim
extends: aclnn
page: ops-nn/index/repeat_interleave/docs/aclnnRepeatInterleaveIntWithDim.md
header: aclnn_repeat_interleave.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64, BOOL]
    rank: [1, 8]
    strided: true
  repeats: {in: int64}
  dim: {in: int64}
  outputSize: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "replaced(self.shape, dim, length)"}
let:
  length: self.shape[dim] * repeats
rules:
  repeats-not-negative: {holds: repeats >= 0, says: repeats is not negative}
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
  outputSize-agrees: {holds: outputSize == length, says: outputSize is repeats times the size of dim}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-same-dtype, repeats-not-negative, dim-in-range, self-rank]
dims:
  batch: prod(self.shape[:wrapped(dim, self.rank)])
  rows: self.shape[dim]
  columns: prod(self.shape[wrapped(dim, self.rank) + 1:])
  copies: repeats
draw:
  dim: axis(self.rank)
  repeats: size() if chance(0.7) else pick([2, 2, 3, 4])
  outputSize: length
independent: other_axes(self, dim)
aten: repeat_interleave.self_int(self, repeats, dim)
oracle: shape.repeat_each(self, repeats, dim)
piecewise: long_moves.repeat_each(self, repeats, dim)
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [3, 4, 5, -3, -4, -5]}
    repeats: 2
    dim: 0
    outputSize: 4
    out: {shape: [4, 3], dtype: FLOAT}
  result: {out: [3, 4, 5, 3, 4, 5, -3, -4, -5, -3, -4, -5]}
earlier:
  "8.5": {products: [a3, a2], params: {out: {strided: false}}, compared: [out-contiguous]}
