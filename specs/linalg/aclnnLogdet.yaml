format: 1
op: aclnnLogdet
extends: square_matrices
page: ops-math/math/logdet/docs/aclnnLogdet.md
header: aclnn_logdet.h
products: [950, a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, DOUBLE, COMPLEX64, COMPLEX128], rank: [2, 8], strided: true}
  out: {out: tensor, like: self, rank: [0, 6], shape: "self.shape[:-2]"}
rules:
  stays-complex: {holds: is_complex(out), when: is_complex(self), says: a complex self has a complex out}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank, square, out-shape]
draw:
  out.dtype: null if chance(0.2) else self.dtype
data: matrix_data.general(self, 'self', true)
independent: range(self.rank - 2)
aten: logdet(self)
oracle: elimination.log_determinant(self)
example:
  args:
    self: {shape: [3, 2, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    out: {shape: [3], dtype: DOUBLE}
  result: {out: [nan, nan, nan]}
earlier:
  "8.5": {products: [a3, a2]}
