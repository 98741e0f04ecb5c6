format: 1
op: aclnnSwiGluQuant
extends: smoothed_swiglu
page: ops-nn/quant/swi_glu_quant/docs/aclnnSwiGluQuant.md
header: aclnn_swi_glu_quant.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 8]}
  smoothScalesOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2]}
  offsetsOptional: {in: tensor, optional: true, like: smoothScalesOptional}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  activateLeft: {in: bool}
  quantModeOptional: {in: string, optional: true, choices: [static, dynamic]}
  yOut: {out: tensor, dtypes: [INT8], rank: [2, 8], shape: "replaced(x.shape, -1, half)"}
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], shape: "x.shape[:-1]"}
let:
  counts: false
rules:
  groups-given: {holds: is_grouped, says: groupIndexOptional is given}
compared: [groups-given]
errors:
  161001: [x-null, yOut-null]
  161002: ["*-dtype", "*-rank-min", smoothScalesOptional-rank-max, groupIndexOptional-rank-max,
    quantModeOptional-choice]
draw:
  groupIndexOptional: group_list
oracle: quantised_activation.smoothed_swiglu(inputs, activateLeft, is_static, counts, yOut.dtype)
kernel: quantised_activation_kernel.smoothed_swiglu(inputs, activateLeft, is_static, counts, yOut.dtype)
example:
  args:  # without the page's data for x, which are the bits 0 to 95
    x: {shape: [3, 32], dtype: BF16}
    smoothScalesOptional:
      shape: [2, 16]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    offsetsOptional: null
    groupIndexOptional: {shape: [2], dtype: INT32, data: [1, 3]}
    activateLeft: false
    quantModeOptional: dynamic
    yOut: {shape: [3, 16], dtype: INT8}
    scaleOut: {shape: [3], dtype: FLOAT}
  result: {}
errata:
  scaleOut: >-
    No note ties it to the formula. It is taken to be its `scale`, which multiplies, and has no content in the
    static mode.
  Cast: It is taken to round to a nearest code, and to saturate.
  groupIndexOptional: The groups may end before the rows do. Those past them have no content.
earlier:
  "8.5": {products: [a3, a2]}
