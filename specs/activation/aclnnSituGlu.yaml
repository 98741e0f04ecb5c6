format: 1
op: aclnnSituGlu
extends: two_halves
page: ops-nn/activation/situ_glu/docs/aclnnSituGlu.md
header: aclnn_situ_glu.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  dim: {in: int64}
  beta: {in: double}
  linearBeta: {in: double}
  activateLeft: {in: bool}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: halved}
rules:
  beta-nonzero: {holds: beta != 0, says: "beta, which divides the gate, is not 0"}
  out-halved:
    holds: out.rank == x.rank and out.shape[dim] == halved[dim]
    when: in_range(dim, x.rank)
    says: out has the rank of x, and half its size along dim
    witness: {x: "[3, 4]", dim: -1, out: "pick([[3, 4], [3, 1], [1, 3, 2]])"}
  out-shape: {witness: {x: "[3, 4]", dim: -1, out: "[2, 2]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", dim-in-range, even-axis, out-halved, out-same-dtype]
draw:
  beta: pick([1, 1, 4, real(0.5, 8), -2])
  linearBeta: pick([0, 0, -1, 1, 25, real(0.5, 8)])
independent: other_axes(x, dim)
kernel: gated_kernel.situ_glu(x, dim, beta, linearBeta, activateLeft)
faults:
  second-half-starts-on-a-block: tail
  always-activates-right: dispatch
  negative-beta-limits: dispatch
  sigmoid-of-limited-gate: precision
  sigmoid-overflows: special-values
oracle: gated.situ_glu(x, dim, beta, linearBeta, activateLeft)
example:
  args:
    x:
      shape: [2, 32]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
        52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]
    dim: -1
    beta: 1
    linearBeta: 0
    activateLeft: true
    out: {shape: [2, 16], dtype: FLOAT}
  result:
    out: [0, 9.465089, 15.28403, 18.0094, 19.6271, 20.85756, 21.94533, 22.97901, 23.99195, 24.99691, 25.99882,
      26.99955, 27.99983, 28.99993, 29.99998, 30.99999, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60,
      61, 62, 63]
earlier:
  "9.1": {page: null}
