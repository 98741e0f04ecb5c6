format: 1
op: aclnnSituGluGrad
extends: two_halves
page: ops-nn/activation/situ_glu_grad/docs/aclnnSituGluGrad.md
header: aclnn_situ_glu_grad.h
products: [950, a3, a2]
signature: [gradY, x, dim, beta, linearBeta, activateLeft, out]
lead: x
params:
  gradY: {in: tensor, like: x, dtype: x.dtype, shape: halved}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  dim: {in: int64}
  beta: {in: double}
  linearBeta: {in: double}
  activateLeft: {in: bool}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
rules:
  beta-nonzero: {holds: beta != 0, says: "beta, which divides the gate, is not 0"}
  gradY-halved:
    holds: gradY.rank == x.rank and gradY.shape[dim] == halved[dim]
    when: in_range(dim, x.rank)
    says: gradY has the rank of x, and half its size along dim
    witness: {x: "[3, 4]", dim: -1, gradY: "pick([[3, 4], [3, 1], [1, 3, 2]])"}
  gradY-shape: {witness: {x: "[3, 4]", dim: -1, gradY: "[2, 2]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", dim-in-range, even-axis, gradY-halved, gradY-same-dtype]
draw:
  beta: pick([1, 1, 4, real(0.5, 8), -2])
  linearBeta: pick([0, 0, -1, 1, 25, real(0.5, 8)])
allows:
  single-element: {says: x and out have an axis of even size}
independent: other_axes(x, dim)
kernel: gated_kernel.situ_glu_gradient(gradY, x, dim, beta, linearBeta, activateLeft)
faults:
  gradients-swapped: dispatch
  always-activates-right: dispatch
  negative-beta-limits: dispatch
  linear-slope-forgotten: precision
  slope-without-second-term: precision
  sigmoid-overflows: special-values
oracle: gated_backward.situ_glu(gradY, x, dim, beta, linearBeta, activateLeft)
example:
  args:
    gradY:
      shape: [2, 16]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31]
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
    out: {shape: [2, 32], dtype: FLOAT}
  result:
    out: [0, 7.764994, 5.884047, 3.098029, 1.517415, 0.7169212, 0.3288113, 0.1470804, 0.06445202, 0.02777406,
      0.01180505, 0.004960571, 0.002064481, 0.000852148, 0.0003492426, 0.0001422447, 0, 0.5567699, 1.698225,
      2.84359, 3.925421, 4.966085, 5.985091, 6.993611, 7.997315, 8.998889, 9.999546, 10.99982, 11.99993,
      12.99997, 13.99999, 15, 9.720225e-12, 3.884226e-12, 1.598721e-12, 6.454837e-13, 2.309264e-13, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]
earlier:
  "9.1": {page: null}
