format: 1
op: aclnnQr
extends: factored
page: ops-math/math/qr/docs/aclnnQr.md
header: aclnn_qr.h
products: [950, a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, DOUBLE, COMPLEX64, COMPLEX128], rank: [2, 8], strided: true}
  some: {in: bool}
  Q: {out: tensor, like: self, dtype: self.dtype, shape: "batch + [m, inner]"}
  R: {out: tensor, like: self, dtype: self.dtype, shape: "batch + [inner, n]"}
let:
  matrices: self
  inner: k if some else m
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", self-rank, "*-shape"]
draw:
  self: drawn
data: matrix_data.general(self, 'self')
independent: range(-self.rank, -2)
aten: linalg_qr(self, 'reduced' if some else 'complete')
oracle: orthogonal.qr(self, 0 if some else 1)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    some: false
    Q: {shape: [2, 2], dtype: FLOAT}
    R: {shape: [2, 2], dtype: FLOAT}
  result: {Q: [-0.31622777, -0.9486833, -0.9486833, 0.31622777], R: [-3.1622777, -4.4271887, 0, -0.63245553]}
earlier:
  "9.1": {page: ops-math/math/q_r/docs/aclnnQr.md}
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
