format: 1
op: aclnnLinalgCholesky
extends: square_matrices
page: ops-math/math/cholesky/docs/aclnnLinalgCholesky.md
header: aclnn_linalg_cholesky.h
products: [a3, a2]
params:
  # A view that overlaps itself is not positive definite.
  self: {in: tensor, dtypes: [FLOAT, BF16], rank: [2, 8], strided: true, values: {duplicates: false}}
  upper: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  order-limit:
    holds: self.shape[-1] <= 8192
    says: a matrix has at most 8192 columns
    witness: {self: [8193, 8193]}
errors:
  161001: [self-null]
  161002: [out-same-dtype, self-format, out-dtype, self-rank, out-shape, square, order-limit]
draw:
  order: size(1, 1100) if chance(0.8) else pick([16, 33, 64])
data: matrix_data.positive_definite(self)
independent: range(-self.rank, -2)
aten: linalg_cholesky(self, upper=upper)
oracle: elimination.cholesky(self, upper)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [6, -3, 1, -3, 2, 0, 1, 0, 4]}
    upper: false
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [2.4494897, 0, 0, -1.2247449, 0.70710678, 0, 0.40824829, 0.70710678, 1.8257419]}
errata:
  upper: The formula is that of the lower factor. The upper one is its transpose, so that self is out^H out.
earlier:
  "9.0": {open: [order-limit]}
