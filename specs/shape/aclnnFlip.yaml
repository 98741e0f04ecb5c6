format: 1
op: aclnnFlip
extends: aclnn
page: ops-nn/index/reverse_v2/docs/aclnnFlip.md
header: aclnn_flip.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, FLOAT, INT32, INT16, INT64, BOOL, INT8, UINT8, DOUBLE, COMPLEX64, COMPLEX128, BF16]
    rank: [1, 8]
    strided: true
    dims: [rows..., columns]
  dims: {in: int_array}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, shape: self.shape}
rules:
  dims-in-range: {holds: "in_range(dims, self.rank)", says: "every element of dims lies in [-rank, rank - 1]"}
  dims-distinct: {holds: "distinct(wrapped(dims, self.rank))", says: dims names no axis twice}
  dims-given: {holds: len(dims) > 0, says: dims is not empty}
errors:
  161001: [self-null, out-null]
  161002: ["*-dtype", "*-format", out-same-dtype, out-shape]
compared: [dims-given, "*-rank-min"]
dims: {flipped: "prod(self.shape[axis] for axis in dims)"}
draw:
  dims: axes(self.rank)
independent: other_axes(self, dims)
aten: flip(self, dims)
oracle: shape.flip(self, dims)
piecewise: long_moves.flip(self, dims)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dims: [0]
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [6, 7, 4, 5, 2, 3, 0, 1]}
errata:
  formula: The formula reverses every axis. The text reverses only those in dims.
  BF16: A note denies BF16 to 310p and 910, which the product table leaves out altogether.
earlier:
  "8.5": {products: [a3, a2]}
