format: 1
op: aclnnTriangularSolve
extends: aclnn
page: ops-math/math/triangular_solve/docs/aclnnTriangularSolve.md
header: aclnn_triangular_solve.h
products: [950, a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, DOUBLE, COMPLEX64, COMPLEX128], rank: [2, 8], strided: true}
  A: {in: tensor, like: self, dtype: self.dtype}
  upper: {in: bool}
  transpose: {in: bool}
  unitriangular: {in: bool}
  xOut: {out: tensor, like: self, dtype: self.dtype, shape: "batch + self.shape[-2:]", dims: [batch..., n, k]}
  mOut: {out: tensor, like: self, dtype: self.dtype, shape: "batch + A.shape[-2:]"}
let:
  batch: broadcast(self.shape[:-2], A.shape[:-2])
rules:
  square: {holds: "A.shape[-1] == A.shape[-2]", says: the last two axes of A are equal}
  rows-agree: {holds: "self.shape[-2] == A.shape[-2]", says: self has as many rows as A}
  broadcastable:
    holds: broadcasts(self.shape[:-2], A.shape[:-2])
    says: the axes before the last two broadcast
  unit-diagonal-in-float:
    holds: self.dtype == FLOAT
    when: unitriangular
    says: with unitriangular, the dtype is FLOAT
errors:
  161001: ["*-null"]
  161002: [self-dtype, A-dtype, xOut-dtype, mOut-dtype, "*-format", "*-rank", square, rows-agree,
    broadcastable, "*-shape"]
draw:
  whole: shape(lead.rank - 2)
  # The work grows with the cube of n, and models solve chunks of 64 or 128 rows.
  order: size(1, 1100) if chance(0.8) else pick([16, 33, 64])
  self: broadcastable(whole) + [order, size()]
  A: broadcastable(whole) + [order, order]
  unitriangular: lead.dtype == FLOAT and chance(0.4)
data: triangular.well_conditioned(A, upper, unitriangular)
independent: range(-xOut.rank, -2)
aten:  # triangular_solve would transpose too, but it is deprecated
  call: linalg_solve_triangular(A, self, upper=upper, unitriangular=unitriangular)
  when: not transpose
  gives: [xOut]
oracle: triangular.solve(self, A, upper, transpose, unitriangular, mOut)
example:
  args:
    self: {shape: [3, 1], dtype: FLOAT, data: [1, 2, 3]}
    A: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 0, 4, 5, 0, 0, 6]}
    upper: true
    transpose: false
    unitriangular: false
    xOut: {shape: [3, 1], dtype: FLOAT}
    mOut: {shape: [3, 3], dtype: FLOAT}
  result: {xOut: [-0.25, -0.125, 0.5], mOut: [1, 2, 3, 0, 4, 5, 0, 0, 6]}
errata:
  mOut: It is a copy of the triangle of A. The rest may be zeros, or as in PyTorch a copy too.
