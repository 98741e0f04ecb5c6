format: 1
op: aclnnLinalgQr
extends: factored
page: ops-math/math/qr/docs/aclnnLinalgQr.md
header: aclnn_linalg_qr.h
products: [a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, DOUBLE, COMPLEX64, COMPLEX128], rank: [2, 8], strided: true}
  mode: {in: int64, choices: [0, 1, 2]}
  Q:
    out: tensor
    like: self
    rank: [0, 8]
    dtype: self.dtype
    shape: "[0] if mode == 2 else batch + [m, inner]"
  R: {out: tensor, like: self, dtype: self.dtype, shape: "batch + [inner, n]"}
let:
  matrices: self
  inner: m if mode == 1 else k
rules:
  Q-shape: {holds: "Q.shape == batch + [m, inner]", when: "mode in [0, 1]", says: Q has the shape of its mode}
  unused-Q-empty:
    {holds: "Q.shape == [0]", when: mode == 2, says: "where only R is computed, Q is an empty vector"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", self-rank, "*-shape", mode-choice]
draw:
  self: drawn
data: matrix_data.general(self, 'self')
independent: range(-self.rank, -2) if mode != 2 else []
aten: linalg_qr(self, ['reduced', 'complete', 'r'][mode])
oracle: orthogonal.qr(self, mode)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    mode: 0
    Q: {shape: [2, 2], dtype: FLOAT}
    R: {shape: [2, 2], dtype: FLOAT}
  result: {Q: [-0.31622777, -0.9486833, -0.9486833, 0.31622777], R: [-3.1622777, -4.4271887, 0, -0.63245553]}
earlier:
  "9.1": {page: ops-math/math/linalg_qr/docs/aclnnLinalgQr.md}
  "8.5": {products: [a3, a2]}
