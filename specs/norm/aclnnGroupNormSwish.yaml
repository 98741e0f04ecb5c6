format: 1
op: aclnnGroupNormSwish
extends: activated_groups
rename: {group: numGroups}
page: ops-nn/norm/group_norm_swish/docs/aclnnGroupNormSwish.md
header: aclnn_group_norm_swish.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  gamma: &affine {in: tensor, like: x, rank: 1, shape: "x.shape[1:2]"}
  beta: *affine
  numGroups: {in: int64}
  dataFormatOptional: {in: string, optional: true, choices: [NCHW]}
  eps: {in: double}
  activateSwish: {in: bool}
  swishScale: {in: double}
  yOut: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
  meanOut: &statistic {out: tensor, like: yOut, rank: 2, dtype: gamma.dtype, shape: statistic_shape}
  rstdOut: *statistic
rules:
  layout-given: {holds: dataFormatOptional is not null, says: the layout is given}
errors:
  161001: ["*-null"]
  161002: [x-dtype, gamma-dtype, beta-dtype, yOut-dtype, meanOut-dtype, rstdOut-dtype]
compared: [layout-given]
draw:
  dataFormatOptional: "'NCHW'"
  swishScale: pick([1, 1, 1.702, 0.5, 2, -1, 0])
independent: {x: 0, yOut: 0, meanOut: 0, rstdOut: 0}
kernel: fused_norm_kernel.group_swish(x, numGroups, gamma, beta, eps, swishScale if activateSwish else null)
faults: {always-activated: dispatch, swish-scale-ignored: dispatch}
oracle: fused_norm.group_swish(x, numGroups, gamma, beta, eps, swishScale if activateSwish else null)
example:
  args:
    x:
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    gamma: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    beta: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    numGroups: 1
    dataFormatOptional: NCHW
    eps: 1.0e-5
    activateSwish: true
    swishScale: 1
    yOut: {shape: [2, 3, 4], dtype: FLOAT}
    meanOut: {shape: [2, 1], dtype: FLOAT}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result:
    yOut: [-0.27750532, -0.21414623, -0.013696233, 0.34998397, 0.85501633, 1.4484292, 2.0790752, 2.7149655,
      3.342146, 3.9572837, 4.5616172, 5.1576696, -0.27750532, -0.21414623, -0.013696233, 0.34998397,
      0.85501633, 1.4484292, 2.0790752, 2.7149655, 3.342146, 3.9572837, 4.5616172, 5.1576696]
    meanOut: [6.5, 18.5]
    rstdOut: [0.28968261, 0.28968261]
errata:
  beta.rank: The table says 2, where gamma, the example and the page of 8.5 have one axis.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5": {params: {yOut meanOut rstdOut: {strided: true}}}
