format: 1
op: aclnnSlogdet
extends: square_matrices
page: ops-math/math/slogdet/docs/aclnnSlogdet.md
header: aclnn_slogdet.h
products: [950, a3, a2, 310p, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, DOUBLE, COMPLEX64, COMPLEX128], rank: [2, 8], strided: true}
  signOut: {out: tensor, like: self, rank: [0, 6], shape: "self.shape[:-2]"}
  logOut: {out: tensor, like: self, rank: [0, 6], shape: "self.shape[:-2]"}
rules:
  stays-complex:
    holds: is_complex(signOut) and is_complex(logOut)
    when: is_complex(self)
    says: a complex self has complex outputs
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", self-rank-min, square, "*-shape"]
draw:
  signOut.dtype: null if chance(0.15) else self.dtype
  logOut.dtype: null if chance(0.15) else self.dtype
data: matrix_data.general(self, 'self')
independent: range(self.rank - 2)
aten: linalg_slogdet(self)
oracle: elimination.signed_log_determinant(self)
example:
  args:
    self: {shape: [3, 2, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    signOut: {shape: [3], dtype: FLOAT}
    logOut: {shape: [3], dtype: FLOAT}
  result: {signOut: [-1, -1, -1], logOut: [0.69314718, 0.69314718, 0.69314718]}
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
