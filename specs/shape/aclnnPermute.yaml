format: 1
op: aclnnPermute
extends: aclnn
page: ops-math/conversion/transpose/docs/aclnnPermute.md
header: aclnn_permute.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL,
      COMPLEX64, COMPLEX128, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2 910: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN], "910": [COMPLEX128, BF16]}
    rank: [0, 8]
    strided: true
    dims: [batch..., rows, columns]
  dims: {in: int_array}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "[self.shape[axis] for axis in dims]"}
rules:
  dims-in-range: {holds: "in_range(dims, self.rank)", says: "every element of dims lies in [-rank, rank - 1]"}
  each-axis-once:
    holds: len(dims) == self.rank and distinct(wrapped(dims, self.rank))
    says: dims names each axis once
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, self-rank-max, dims-in-range]
draw:
  order: shuffled(range(self.rank))
  # A second try makes the order that moves nothing rare.
  moved: shuffled(order) if order == sorted(order) else order
  dims: moved if chance(0.7) else [axis - pick([0, self.rank]) for axis in moved]
independent: {self: dims, out: range(self.rank)}
aten: permute(self, dims)
oracle: shape.permute(self, dims)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    dims: [1, 0]
    out: {shape: [2, 4], dtype: FLOAT}
  result: {out: [1, 3, 5, 7, 2, 4, 6, 8]}
earlier:
  "8.5": {products: [950, a3, a2]}
