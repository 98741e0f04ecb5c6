format: 1
op: aclnnGemmaRmsNorm
extends: root_mean_square
page: ops-nn/norm/gemma_rms_norm/docs/aclnnGemmaRmsNorm.md
header: aclnn_gemma_rms_norm.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  gamma: {in: tensor, like: x, dtype: x.dtype}
  epsilon: {in: double}
  yOut: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  rstdOut: {out: tensor, like: x, dtypes: [FLOAT], shape: "x.shape[:kept] + [1] * axes"}
let:
  axes: gamma.rank
rules:
  rstdOut-shape:
    holds: "rstdOut.shape[:kept] == x.shape[:kept]"
    says: rstdOut begins with the axes of x that are not normalised
  rstdOut-ends-in-ones:
    holds: "rstdOut.shape[kept:] == [1] * axes"
    says: rstdOut has the size 1 for each normalised axis, which only the example shows
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: ["*-same-dtype", "*-rank", "*-shape", x-ends-in-gamma]
independent: range(-x.rank, -axes)
kernel: add_norm_kernel.gemma(x, gamma, epsilon)
faults: {one-not-added: dispatch, one-added-in-first-tile: buffer-budget}
oracle: add_norm.gemma(x, gamma, epsilon)
example:
  args:
    x:
      shape: [2, 16]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]
    gamma: {shape: [16], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]}
    epsilon: 1.0e-6
    yOut: {shape: [2, 16], dtype: FLOAT}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result:
    yOut: [0, 0.4780914, 1.434274, 2.868549, 4.780914, 7.171371, 10.03992, 13.38656, 0, 0.4780914, 1.434274,
      2.868549, 4.780914, 7.171371, 10.03992, 13.38656, 0, 0.4780914, 1.434274, 2.868549, 4.780914, 7.171371,
      10.03992, 13.38656, 0, 0.4780914, 1.434274, 2.868549, 4.780914, 7.171371, 10.03992, 13.38656]
    rstdOut: [0.23904572, 0.23904572]
errata:
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
earlier:
  "9.1": {products: [a3, a2]}
