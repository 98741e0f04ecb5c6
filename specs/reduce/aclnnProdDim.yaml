format: 1
op: aclnnProdDim
extends: aclnnProd
page: ops-math/math/reduce_prod/docs/aclnnProdDim.md
header: aclnn_prod.h
signature: [self, dim, keepDim, dtype, out]
params:
  dim: {in: int64}
  keepDim: {in: bool}
  out: {rank: [0, 8], shape: "reduced(self.shape, dim, keepDim)"}
rules:
  dim-in-range:
    holds: in_range(dim, self.rank)
    says: dim lies in [-rank, rank - 1]
  out-shape: null
  out-has-axis: null
errors:
  161002: [self-dtype, "*-rank-max", self-castable, dim-in-range, out-same-dtype]
compared: [self-cast-undisputed]
draw:
  dim: axis(self.rank)
  out: null
oracle: accumulate.product(self, [dim], dtype)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    dim: 0
    keepDim: true
    dtype: FLOAT
    out: {shape: [1, 2], dtype: FLOAT}
  result: {out: [5.2521, 123.4761]}
