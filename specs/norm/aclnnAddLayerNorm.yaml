format: 1
op: aclnnAddLayerNorm
extends: layer_of_sum
rename: {x: x1}
page: ops-nn/norm/add_layer_norm/docs/aclnnAddLayerNorm.md
header: aclnn_add_layer_norm.h
products: [950, a3, a2, 310p]
params:
  x1: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8], strided: true}
  x2: {in: tensor, like: x1, shape: x1.shape}
  gamma: {in: tensor, like: x1}
  beta: {in: tensor, like: x1, dtype: gamma.dtype, shape: gamma.shape}
  biasOptional: {in: tensor, optional: true, like: x1, dtype: summed}
  epsilon: {in: double}
  additionalOutput: {in: bool}
  yOut: &whole {out: tensor, like: x1, strided: false, dtype: summed, shape: x1.shape}
  meanOut: &statistic {out: tensor, dtypes: [FLOAT], rank: [1, 8], shape: statistic_shape}
  rstdOut: *statistic
  xOut: *whole
let:
  summed: x1.dtype if x1.dtype == x2.dtype else FLOAT
rules:
  dtypes-combine:
    holds: >-
      same([x1.dtype, x2.dtype, gamma.dtype])
      or (product != '310p' and gamma.dtype == FLOAT and summed in [x1.dtype, x2.dtype])
    says: x1, x2 and gamma share a dtype, or except on 310p gamma is FLOAT and x1 and x2 agree or one is FLOAT
  bias-fits:
    holds: biasOptional.shape in [gamma.shape, x1.shape]
    when: biasOptional is not null
    says: the bias has the shape of gamma or of x1
  not-empty: {holds: x1.numel > 0, says: x1 is not empty}
  row-fills-a-block:
    holds: x1.shape[-1] * item_size(x1) >= 32
    products: [310p]
    says: the last axis holds at least 32 bytes
errors:
  161001: ["*-null"]
  161002: [x1-dtype, x2-dtype, gamma-dtype, beta-dtype, biasOptional-dtype, yOut-dtype, meanOut-dtype,
    rstdOut-dtype, xOut-dtype]
  561002: ["*-shape", ends-in-gamma, x1-rank-max, gamma-rank-max]
draw:
  sizes: shape(lead.rank)
  x1: "replaced(sizes, -1, sizes[-1] + 15) if product == '310p' and sizes[-1] < 16 else sizes"
  x2.dtype: >-
    x1.dtype if product == '310p' or chance(0.75) else pick([FLOAT16, BF16]) if x1.dtype == FLOAT else FLOAT
  gamma.dtype: summed if product == '310p' else pick([summed, FLOAT])
  biasOptional: pick([null, gamma.shape, x1.shape])
independent: range(-x1.rank, -gamma.rank)
kernel: fused_norm_kernel.add_layer([x1, x2, biasOptional], gamma, beta, epsilon, summed)
faults: {bias-of-first-row: specialised-path, sum-saved-without-bias: dispatch}
oracle: >-
  fused_norm.add_layer([x1, x2, biasOptional], gamma, beta, epsilon, summed, additionalOutput,
  gives_statistics=product != '310p')
example:
  # The page passes an epsilon of 1e-6, which it does not allow before 9.1.
  args:
    x1: {shape: [1, 2, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]}
    x2: {shape: [1, 2, 8], dtype: FLOAT, data: [4, 4, 4, 4, 4, 4, 4, 4, -3, -3, -3, -3, -3, -3, -3, -3]}
    gamma: {shape: [8], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    beta: {shape: [8], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]}
    biasOptional: null
    epsilon: 1.0e-5
    additionalOutput: true
    yOut: {shape: [1, 2, 8], dtype: FLOAT}
    meanOut: {shape: [1, 2, 1], dtype: FLOAT}
    rstdOut: {shape: [1, 2, 1], dtype: FLOAT}
    xOut: {shape: [1, 2, 8], dtype: FLOAT}
  result:
    yOut: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]
    meanOut: [5, -1]
    rstdOut: [316.22777, 316.22777]
    xOut: [5, 5, 5, 5, 5, 5, 5, 5, -1, -1, -1, -1, -1, -1, -1, -1]
errata:
  empty: The table says that empty tensors are supported, and an error row refuses them. They are open.
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
  sum: The page does not say whether the sum is rounded to its dtype before the norm. Either is accepted.
  combinations: The page lists no combinations of dtypes for 950. Those of a2 are taken, and others are open.
earlier:
  "9.0":
    rules: {usual-epsilon: {holds: f32(epsilon) == f32(1e-5), says: epsilon is 1e-5}}
    draw: {epsilon: 1e-5}
    params: {yOut meanOut rstdOut xOut: {strided: true}}
  "8.5":
    errors: {561002: [not-empty]}
    products: [950, a3, a2]
