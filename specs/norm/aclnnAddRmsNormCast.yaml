format: 1
op: aclnnAddRmsNormCast
extends: root_mean_square
rename: {x: x1}
page: ops-nn/norm/add_rms_norm_cast/docs/aclnnAddRmsNormCast.md
header: aclnn_add_rms_norm_cast.h
products: [950, a3, a2]
params:
  x1: {in: tensor, dtypes: [FLOAT16, BF16], rank: [1, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape, values: {averaged: gamma.numel}}
  gamma: {in: tensor, like: x1, dtype: x1.dtype}
  epsilon: {in: double}
  y1Out: {out: tensor, dtypes: [FLOAT], rank: [1, 8], shape: x1.shape}
  y2Out: &narrow {out: tensor, like: x1, strided: false, dtype: x1.dtype, shape: x1.shape}
  rstdOut: {out: tensor, like: y1Out, shape: "x1.shape[:kept] + [1] * axes"}
  xOut: *narrow
let:
  axes: gamma.rank
  widens: false
rules:
  empty-with-rstd:
    holds: x1.numel > 0 or rstdOut.numel == 0
    says: rstdOut is empty if x1 is
    witness: {x1: "[2, 0]", gamma: "[0]"}
  axes-fit-int32:
    holds: all(size <= 2147483647 for size in x1.shape)
    says: no axis is longer than 2^31 - 1
    witness: {x1: "[2147483648, 0, 16]", gamma: "[16]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: ["*-same-dtype", "*-format", "*-rank", "*-shape", x1-ends-in-gamma, empty-with-rstd]
interchangeable: [161002, 561002]
independent: range(-x1.rank, -axes)
kernel: add_norm_kernel.add_rms_cast(x1, x2, gamma, epsilon, widens)
faults:
  first-input-normalised: dispatch
  sum-not-saved: dispatch
  last-row-not-added: tail
  sum-in-16-bits: precision
  cast-the-other-way: precision
oracle: add_norm.add_rms_cast(x1, x2, gamma, epsilon, widens)
example:
  args:
    x1: &x1
      shape: [2, 16]
      dtype: FLOAT16
      data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]
    x2: *x1
    gamma: {shape: [16], dtype: FLOAT16, data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]}
    epsilon: 1.0e-6
    y1Out: {shape: [2, 16], dtype: FLOAT}
    y2Out: {shape: [2, 16], dtype: FLOAT16}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
    xOut: {shape: [2, 16], dtype: FLOAT16}
  result:
    y1Out: [0, 0.23904572, 0.95618288, 2.1514115, 3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572,
      0.95618288, 2.1514115, 3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572, 0.95618288, 2.1514115,
      3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572, 0.95618288, 2.1514115, 3.8247315, 5.976143,
      8.6056459, 11.71324]
    y2Out: [0, 0.23904572, 0.95618288, 2.1514115, 3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572,
      0.95618288, 2.1514115, 3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572, 0.95618288, 2.1514115,
      3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572, 0.95618288, 2.1514115, 3.8247315, 5.976143,
      8.6056459, 11.71324]
    rstdOut: [0.11952286, 0.11952286]
    xOut: [0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10,
      12, 14]
errata:
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
earlier:
  "9.1":
    # The norm gives y2Out, and y1Out is its conversion.
    let: {widens: true}
    faults: {sum-in-16-bits: null}
    example: null
    open: [rstdOut-shape]  # only its leading axes are given
  "9.0": {params: {x1 x2 gamma: {strided: false}}}
  "8.5":
    open: [empty-with-rstd]
