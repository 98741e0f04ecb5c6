format: 1
op: aclnnDeepNorm
extends: layer_of_sum
page: ops-nn/norm/deep_norm/docs/aclnnDeepNorm.md
header: aclnn_deep_norm.h
products: [950, a3, a2, 310p]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [2, 8], strided: true}
  gx: {in: tensor, like: x, dtype: x.dtype, shape: x.shape, values: {averaged: gamma.numel}}
  beta: {in: tensor, like: x, rank: [1, 7], dtype: x.dtype, shape: gamma.shape}
  gamma: {in: tensor, like: x, rank: [1, 7], dtype: x.dtype}
  alpha: {in: double}
  epsilon: {in: double}
  meanOut: &statistic {out: tensor, dtypes: [FLOAT], rank: [2, 8], shape: statistic_shape}
  rstdOut: *statistic
  yOut: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
rules:
  keeps-an-axis: {holds: kept != 0, says: gamma has fewer axes than x, witness: {gamma: x.shape}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-shape", "*-rank", ends-in-gamma]
compared: [keeps-an-axis]
draw:
  gamma: "x.shape[-pick([1, between(1, max(x.rank - 1, 1))]):]"
  alpha: pick([0.3, 0.3, 1, 2, 1.861, 6.7, -0.5, 0])
independent: range(-x.rank, -gamma.rank)
kernel: fused_norm_kernel.deep(x, gx, beta, gamma, alpha, epsilon)
faults: {alpha-scales-the-sum: dispatch}
oracle: fused_norm.deep(x, gx, beta, gamma, alpha, epsilon)
example:
  args:
    x: {shape: [3, 1, 4], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    gx: {shape: [3, 1, 4], dtype: FLOAT, data: [2, 2, 2, 4, 4, 4, 6, 6, 6, 8, 8, 8]}
    beta: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    gamma: {shape: [4], dtype: FLOAT, data: [0, 1, 2, 3]}
    alpha: 0.3
    epsilon: 1.0e-6
    meanOut: {shape: [3, 1, 1], dtype: FLOAT}
    rstdOut: {shape: [3, 1, 1], dtype: FLOAT}
    yOut: {shape: [3, 1, 4], dtype: FLOAT}
  result:
    meanOut: [3.25, 6.95, 10.65]
    rstdOut: [0.87287123, 0.7641605, 0.87287123]
    yOut: [0, 0.4326337, 1.3889901, 8.1062967, 0, 0.12121543, 3.7575691, 6.3240982, 0, 1.3055049, 3.1347326,
      5.487683]
errata:
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
earlier:
  "9.1":
    products: [a3, a2, 310p]
    params: {meanOut rstdOut yOut: {strided: true}}
  "8.5": {products: [a3, a2]}
