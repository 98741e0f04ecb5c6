format: 1
op: aclnnAddLayerNormGrad
extends: norm_gradient
rename: {x: x1}
page: ops-nn/norm/add_layer_norm_grad/docs/aclnnAddLayerNormGrad.md
header: aclnn_add_layer_norm_grad.h
products: [950, a3, a2, 310p]
deterministic: false
deterministic_on_request: true
lead: x1
params:
  dy: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape, values: {summed: null}}
  x1: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  rstd: &statistic
    {in: tensor, dtypes: [FLOAT], rank: [1, 8], strided: true, shape: "x1.shape[:kept] + [1] * gamma.rank"}
  mean: *statistic
  gamma: {in: tensor, like: x1, dtype: x1.dtype}
  dsumOptional: {in: tensor, optional: true, like: x1, dtype: x1.dtype, shape: x1.shape}
  dxOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  dgammaOut: &affine {out: tensor, like: rstd, shape: gamma.shape}
  dbetaOut: *affine
let:
  axes: gamma.shape
rules:
  not-empty: {holds: x1.numel > 0, says: no tensor is empty}
errors:
  161001: ["*-null"]
  161002: [dy-dtype, x1-dtype, x2-dtype, rstd-dtype, mean-dtype, gamma-dtype, dxOut-dtype, dgammaOut-dtype,
    dbetaOut-dtype]
draw:
  gamma: "x1.shape[-pick([1, between(1, x1.rank)]):]"
data: fused_norm_backward.thinned(rows, dy=dy)
kernel: fused_norm_kernel.add_layer_gradients(dy, x1, x2, rstd, mean, gamma, dsumOptional)
faults: {mean-term-left-out: precision, first-input-normalised: dispatch, dsum-left-out: dispatch}
oracle: fused_norm_backward.add_layer(dy, x1, x2, rstd, mean, gamma, dsumOptional)
example:
  # The page copies most of these as INT32 into its FLOAT tensors.
  args:
    dy: &dy {shape: [3, 1, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    x1: *dy
    x2: {shape: [3, 1, 4], dtype: FLOAT, data: [2, 2, 2, 4, 4, 4, 6, 6, 6, 8, 8, 8]}
    rstd: {shape: [3, 1, 1], dtype: FLOAT, data: [0, 1, 2]}
    mean: {shape: [3, 1, 1], dtype: FLOAT, data: [0, 1, 2]}
    gamma: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    dsumOptional: *dy
    dxOut: {shape: [3, 1, 4], dtype: FLOAT}
    dgammaOut: {shape: [4], dtype: FLOAT}
    dbetaOut: {shape: [4], dtype: FLOAT}
  result:
    dxOut: [1, 2, 3, 4, -1074, -1200.5, -1592, -1714.5, -30757, -37828, -40167, -42502]
    dgammaOut: [274, 374, 458, 536]
    dbetaOut: [15, 18, 21, 24]
errata:
  dgammaOut: Its formula has the derivative of the normalised value. The gradient has that value itself.
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
earlier:
  "8.5":
    rules: {not-empty: null}
    errors: {161002: [dsumOptional-dtype]}
    products: [a3, a2]
