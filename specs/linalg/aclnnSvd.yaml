format: 1
op: aclnnSvd
extends: factored
page: ops-math/math/svd/docs/aclnnSvd.md
header: aclnn_svd.h
products: [950, a3, a2]
params:
  input: {in: tensor, dtypes: [FLOAT, DOUBLE, COMPLEX64, COMPLEX128], rank: [2, 8], strided: true}
  fullMatrices: {in: bool}
  computeUV: {in: bool}
  sigma: {out: tensor, like: input, rank: [1, 7], dtype: input.dtype, shape: "batch + [k]"}
  u: {out: tensor, like: input, dtype: input.dtype}
  v: {out: tensor, like: input, dtype: input.dtype}
let:
  matrices: input
  u_shape: batch + [m, m if fullMatrices else k]
  v_shape: batch + [n, n if fullMatrices else k]
rules:
  has-elements: {holds: input.numel > 0, says: input is not empty}
  u-shape: {holds: u.shape == u_shape, when: computeUV, says: u has the shape that fullMatrices gives}
  v-shape: {holds: v.shape == v_shape, when: computeUV, says: v has the shape that fullMatrices gives}
  u-rank-min: {holds: u.rank >= 2, when: computeUV, says: a computed u has at least 2 axes}
  v-rank-min: {holds: v.rank >= 2, when: computeUV, says: a computed v has at least 2 axes}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", input-rank, sigma-shape, u-shape, v-shape]
draw:
  input: drawn
  computeUV: chance(0.75)
  u: u_shape if computeUV or chance(0.5) else pick([[0], [1, 1]])
  v: v_shape if computeUV or chance(0.5) else pick([[0], [1, 1]])
data: matrix_data.general(input, 'input')
independent: range(input.rank - 2) if computeUV else []
aten:
  - {call: "svd(input, not fullMatrices)", when: computeUV, gives: [u, sigma, v]}
  - {call: linalg_svdvals(input), gives: [sigma]}
oracle: orthogonal.svd(input, fullMatrices, computeUV)
example:
  args:
    input: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    fullMatrices: true
    computeUV: true
    sigma: {shape: [2], dtype: FLOAT}
    u: {shape: [2, 2], dtype: FLOAT}
    v: {shape: [3, 3], dtype: FLOAT}
  result: {sigma: [9.508032, 0.77286964]}
errata:
  sigma.rank: The table says 2 to 7, but the singular values of one matrix, as in the example, are a vector.
  v: The formula transposes V, where a complex one is usually conjugated too. Either is accepted.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5":  # it does not say that the shapes of u and v go unchecked
    rules:
      unused-shapes:
        holds: u.shape == u_shape and v.shape == v_shape
        when: not computeUV
        says: u and v have their shapes also where they are not computed
    draw: {u: u_shape, v: v_shape}
