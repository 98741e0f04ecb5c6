format: 1
op: aclnnAddRmsNorm
extends: root_mean_square
rename: {x: x1}
page: ops-nn/norm/add_rms_norm/docs/aclnnAddRmsNorm.md
header: aclnn_add_rms_norm.h
products: [950, a3, a2, 310p]
params:
  x1:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [BF16]}
    rank: [1, 8]
    strided: true
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape, values: {averaged: gamma.numel}}
  gamma: {in: tensor, like: x1, dtype: x1.dtype}
  epsilon: {in: double}
  yOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  rstdOut: {out: tensor, optional: true, like: x1, dtypes: [FLOAT], shape: "x1.shape[:kept] + [1] * axes"}
  xOut: {out: tensor, optional: true, like: x1, dtype: x1.dtype, shape: x1.shape}
let:
  # Without rstdOut, gamma is one row, and only the last axis is normalised.
  axes: gamma.rank if rstdOut is not null else 1
rules:
  x1-ends-in-gamma:
    holds: "kept >= 0 and x1.shape[kept:] == gamma.shape"
    when: rstdOut is not null
    says: gamma has the last axes of x1
  gamma-is-one-row:
    holds: "gamma.shape == [1, x1.shape[-1]]"
    when: rstdOut is null
    says: without rstdOut, gamma has the shape [1, the last size of x1]
  halves-without-rstd:
    {holds: x1.dtype != FLOAT, when: rstdOut is null, says: "without rstdOut, the dtype has 16 bits"}
  rows-without-rstd:
    holds: x1.rank > 1
    when: rstdOut is null
    says: without rstdOut, x1 has as many axes as gamma, or more
    witness: {x1: shape(1), x1.dtype: FLOAT16, saves: "false"}
  xOut-beside-rstd: {holds: xOut is not null, when: rstdOut is not null, says: rstdOut comes with xOut}
errors:
  161001: ["*-null", xOut-beside-rstd]
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", epsilon-not-negative]
draw:
  saves: lead.dtype == FLOAT or lead.rank == 1 or chance(0.7)
  normalised: pick([1, between(1, x1.rank)])
  gamma: "x1.shape[-normalised:] if saves else [1, x1.shape[-1]]"
  rstdOut: "x1.shape[:-normalised] + [1] * normalised if saves else null"
  xOut: x1.shape if saves or chance(0.5) else null
independent: range(-x1.rank, -axes)
kernel: add_norm_kernel.add_rms(x1, x2, gamma, epsilon, rstdOut is not null)
faults:
  first-input-normalised: dispatch
  no-sum-without-rstd: specialised-path
  sum-not-saved: dispatch
  last-row-not-added: tail
oracle: add_norm.add_rms(x1, x2, gamma, epsilon, axes, gives_rstd=product != '310p')
example:
  args:
    x1: &rows
      shape: [2, 16]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]
    x2: *rows
    gamma: {shape: [16], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]}
    epsilon: 1.0e-6
    yOut: {shape: [2, 16], dtype: FLOAT}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
    xOut: {shape: [2, 16], dtype: FLOAT}
  result:
    yOut: [0, 0.2390457, 0.9561829, 2.151411, 3.824732, 5.976143, 8.605646, 11.71324, 0, 0.2390457, 0.9561829,
      2.151411, 3.824732, 5.976143, 8.605646, 11.71324, 0, 0.2390457, 0.9561829, 2.151411, 3.824732, 5.976143,
      8.605646, 11.71324, 0, 0.2390457, 0.9561829, 2.151411, 3.824732, 5.976143, 8.605646, 11.71324]
    rstdOut: [0.11952286, 0.11952286]
    xOut: [0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10,
      12, 14]
errata:
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
  sum: The page does not say whether the sum is rounded to its dtype before the norm. Either is accepted.
earlier:
  "9.0":
    rules:
      saves-on-950: {holds: rstdOut is not null, products: [950], says: rstdOut is given}
  "8.5":
    products: [950, a3, a2]
    params: {rstdOut xOut: {optional: false}}
    rules:
      saves-on-950: null
      gamma-is-one-row: null
      halves-without-rstd: null
      rows-without-rstd: null
      xOut-beside-rstd: null
      not-empty: {holds: x1.numel > 0, says: x1 is not empty}
    open: [epsilon-not-negative]
    errors: {161002: [x1-ends-in-gamma, not-empty]}
    draw: {saves: "true"}
