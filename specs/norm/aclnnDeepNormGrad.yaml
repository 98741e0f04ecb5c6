format: 1
op: aclnnDeepNormGrad
extends: norm_gradient
page: ops-nn/norm/deep_norm_grad/docs/aclnnDeepNormGrad.md
header: aclnn_deep_norm_grad.h
products: [950, a3, a2, 310p]
deterministic: false
lead: x
params:
  dy: {in: tensor, like: x, dtype: x.dtype, shape: x.shape, values: {summed: null}}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [2, 8], strided: true}
  gx: {in: tensor, like: x, dtype: x.dtype, shape: x.shape}
  gamma: {in: tensor, like: x, rank: [1, 7], dtype: x.dtype}
  mean: {in: tensor, dtypes: [FLOAT], rank: [2, 8], strided: true}
  rstd: {in: tensor, like: mean, shape: mean.shape}
  alpha: {in: double}
  dxOut: &whole {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
  dgxOut: *whole
  dbetaOut: &affine {out: tensor, dtypes: [FLOAT], rank: [1, 7], shape: gamma.shape}
  dgammaOut: *affine
let:
  axes: gamma.shape
rules:
  mean-starts-as-x:
    {holds: "mean.shape[:kept] == x.shape[:kept]", says: mean starts with the axes that are not normalised}
  mean-ends-in-ones:
    holds: "mean.shape[kept:] == [1] * gamma.rank"
    says: mean has the size 1 along each normalised axis, as the forward operator gives it
  keeps-an-axis: {holds: kept != 0, says: gamma has fewer axes than x, witness: {gamma: x.shape}}
  gamma-rank-min: {witness: {gamma: "[]"}}
  gamma-rank-max: {witness: {x: shape(8), gamma: x.shape}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-shape", "*-rank", ends-in-normalised-axes, mean-starts-as-x]
compared: [keeps-an-axis]
draw:
  gamma: "x.shape[-pick([1, between(1, max(x.rank - 1, 1))]):]"
  mean: "x.shape[:kept] + [1] * gamma.rank"
  alpha: pick([0.3, 0.3, 1, 2, 1.861, 6.7, -0.5, 0])
data: fused_norm_backward.thinned(rows, dy=dy)
kernel: fused_norm_kernel.deep_gradients(dy, x, gx, gamma, mean, rstd, alpha)
faults: {mean-term-left-out: precision, alpha-scales-the-sum: dispatch, gradient-lacks-alpha: dispatch}
oracle: fused_norm_backward.deep(dy, x, gx, gamma, mean, rstd, alpha)
example:
  args:
    dy: &dy {shape: [3, 1, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    x: *dy
    gx: {shape: [3, 1, 4], dtype: FLOAT, data: [2, 2, 2, 4, 4, 4, 6, 6, 6, 8, 8, 8]}
    gamma: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    mean: {shape: [3, 1, 1], dtype: FLOAT, data: [0, 1, 2]}
    rstd: {shape: [3, 1, 1], dtype: FLOAT, data: [0, 1, 2]}
    alpha: 0.3
    dxOut: {shape: [3, 1, 4], dtype: FLOAT}
    dgxOut: {shape: [3, 1, 4], dtype: FLOAT}
    dbetaOut: {shape: [4], dtype: FLOAT}
    dgammaOut: {shape: [4], dtype: FLOAT}
  result:
    dxOut: [0, 0, 0, 0, -106.5075, -111.588, -161.9385, -165.819, -2583.804, -3461.28, -3569.316, -3676.152]
    dgxOut: [0, 0, 0, 0, -355.025, -371.96, -539.795, -552.73, -8612.68, -11537.6, -11897.72, -12253.84]
    dbetaOut: [15, 18, 21, 24]
    dgammaOut: [143.1, 208.8, 254.3, 289.6]
errata:
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
earlier:
  "9.1":
    products: [a3, a2, 310p]
    params: {dxOut dgxOut dbetaOut dgammaOut: {strided: true}}
  "8.5": {products: [a3, a2]}
