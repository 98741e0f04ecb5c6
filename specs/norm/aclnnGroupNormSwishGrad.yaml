format: 1
op: aclnnGroupNormSwishGrad
extends: activated_groups
rename: {group: numGroups}
page: ops-nn/norm/group_norm_swish_grad/docs/aclnnGroupNormSwishGrad.md
header: aclnn_group_norm_swish_grad.h
products: [950, a3, a2]
deterministic: [950]
deterministic_on_request: [a3, a2]
lead: x
params:
  dy: {in: tensor, like: x, dtype: x.dtype, shape: x.shape}
  mean: {in: tensor, like: x, rank: 2, dtype: x.dtype, shape: statistic_shape}
  rstd: {in: tensor, like: mean, dtype: x.dtype, shape: statistic_shape, values: {min: 0}}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  gamma: &affine {in: tensor, like: x, rank: 1, dtype: x.dtype, shape: "x.shape[1:2]"}
  beta: *affine
  numGroups: {in: int64}
  dataFormatOptional: {in: string, optional: true, choices: [NCHW]}
  swishScale: {in: double}
  dgammaIsRequire: {in: bool}
  dbetaIsRequire: {in: bool}
  dxOut: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
  dgammaOut: &of-affine {out: tensor, like: dxOut, rank: [1, 2], dtype: gamma.dtype}
  dbetaOut: *of-affine
rules:
  layout-given: {holds: dataFormatOptional is not null, says: the layout is given}
  few-channels-in-a-group:
    holds: x.shape[1] <= 4000 * numGroups
    when: numGroups > 0
    says: a group has at most 4000 channels
    witness: {x: "[1, 4001, 2]", numGroups: 1}
  gradients-by-channel:
    holds: all(one.shape in [gamma.shape, gamma.shape + [1]] for one in [dgammaOut, dbetaOut])
    says: dgammaOut and dbetaOut have the shape of gamma, or are a column of its size
  counts-agree:
    holds: >-
      dy.numel == x.numel and mean.numel == rstd.numel == prod(statistic_shape)
      and gamma.numel == beta.numel == x.shape[1]
    says: dy is as large as x, and the others have an element for each group or channel
errors:
  161001: ["*-null"]
  161002: [dy-dtype, mean-dtype, rstd-dtype, x-dtype, gamma-dtype, beta-dtype, dxOut-dtype, dy-same-dtype,
    mean-same-dtype, rstd-same-dtype, gamma-same-dtype, beta-same-dtype, dxOut-same-dtype]
compared: [layout-given]
draw:
  dataFormatOptional: "'NCHW'"
  swishScale: pick([1, 1, 1.702, 0.5, 2, -1, 0])
  dgammaIsRequire: chance(0.8)
  dbetaIsRequire: chance(0.8)
  dgammaOut: gamma.shape + pick([[], [], [1]])
  dbetaOut: dgammaOut.shape
data: fused_norm_backward.thinned(x.numel // max(gamma.numel, 1), dy=dy)
kernel: fused_norm_kernel.group_swish_gradients(dy, mean, rstd, x, gamma, beta, swishScale)
faults:
  variance-term-left-out: precision
  mean-term-left-out: precision
  swish-scale-ignored: dispatch
  last-rows-missed: tail
  partial-sums-in-16-bits: precision
oracle: >-
  fused_norm_backward.group_swish(dy, mean, rstd, x, gamma, beta, numGroups, swishScale,
  [dgammaIsRequire, dbetaIsRequire])
example:
  args:
    dy: &dy
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    mean: {shape: [2, 1], dtype: FLOAT, data: [2, 2]}
    rstd: {shape: [2, 1], dtype: FLOAT, data: [2, 2]}
    x: *dy
    gamma: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    beta: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    numGroups: 1
    dataFormatOptional: NCHW
    swishScale: 1
    dgammaIsRequire: true
    dbetaIsRequire: true
    dxOut: {shape: [2, 3, 4], dtype: FLOAT}
    dgammaOut: {shape: [3, 1], dtype: FLOAT}
    dbetaOut: {shape: [3, 1], dtype: FLOAT}
  result:
    dxOut: [634.10198, -16.983544, -673.73683, -1330.0531, -1986.2344, -2642.4095, -3298.5845, -3954.7594,
      -4610.9344, -5267.1093, -5923.2842, -6579.4592, -55843.333, -60914, -65984.667, -71055.333, -76126,
      -81196.667, -86267.333, -91338, -96408.667, -101479.33, -106550, -111620.67]
    dgammaOut: [1482.2621, 2696.0003, 4424]
    dbetaOut: [67.129398, 100.00006, 132]
errata:
  dgammaOut.rank: &column The table and the example have two axes, the notes gamma's shape. Both are valid.
  dbetaOut.rank: *column
  dxOut: Its formula does not divide the two sums by the size of a group, as the gradient of the norm does.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5":
    errors: {161002: [numGroups-positive, numGroups-divides-channels, few-channels-in-a-group, counts-agree]}
    params: {dxOut dgammaOut dbetaOut: {strided: true}}
