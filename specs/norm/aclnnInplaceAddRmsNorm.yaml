format: 1
op: aclnnInplaceAddRmsNorm
extends: root_mean_square
rename: {x: x1Ref}
page: ops-nn/norm/inplace_add_rms_norm/docs/aclnnInplaceAddRmsNorm.md
header: aclnn_inplace_add_rms_norm.h
products: [950, a3, a2, 310p]
params:
  x1Ref: {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [1, 8]}
  x2Ref: {inout: tensor, like: x1Ref, dtype: x1Ref.dtype, shape: x1Ref.shape, values: {averaged: gamma.numel}}
  gamma: {in: tensor, like: x1Ref, dtype: x1Ref.dtype}
  epsilon: {in: double}
  rstdOut: {out: tensor, dtypes: [FLOAT], rank: [1, 8], shape: "x1Ref.shape[:kept] + [1] * axes"}
let:
  axes: gamma.rank
rules:
  not-empty: {holds: x1Ref.numel > 0, says: no tensor is empty}
errors:
  161001: ["*-null"]
  161002: [x1Ref-dtype, x2Ref-dtype, gamma-dtype, rstdOut-dtype]
independent: range(-x1Ref.rank, -axes)
kernel: add_norm_kernel.add_rms_in_place(x1Ref, x2Ref, gamma, epsilon)
faults: {first-input-normalised: dispatch, sum-not-saved: dispatch, last-row-not-added: tail}
oracle: add_norm.add_rms_in_place(x1Ref, x2Ref, gamma, epsilon, gives_rstd=product != '310p')
allows:
  saves-root: {says: the page describes rstdOut as the root}
example:
  args:
    x1Ref: &x1Ref
      shape: [2, 16]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]
    x2Ref: *x1Ref
    gamma: {shape: [16], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]}
    epsilon: 1.0e-6
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result:
    x1Ref: [0, 0.23904572, 0.95618288, 2.1514115, 3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572,
      0.95618288, 2.1514115, 3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572, 0.95618288, 2.1514115,
      3.8247315, 5.976143, 8.6056459, 11.71324, 0, 0.23904572, 0.95618288, 2.1514115, 3.8247315, 5.976143,
      8.6056459, 11.71324]
    x2Ref: [0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8,
      10, 12, 14]
errata:
  rstdOut: It is described as Rms(x), where its name and aclnnAddRmsNorm have the inverse. Either is accepted.
  sum: The page does not say whether the sum is rounded to its dtype before the norm. Either is accepted.
  infinity: The page says that infinity gives infinity, where its formula gives NaN. Either is accepted.
earlier:
  "8.5": {products: [950, a3, a2]}
