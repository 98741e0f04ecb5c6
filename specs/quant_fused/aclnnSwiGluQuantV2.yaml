format: 1
op: aclnnSwiGluQuantV2
extends: smoothed_swiglu
page: ops-nn/quant/swi_glu_quant/docs/aclnnSwiGluQuantV2.md
header: aclnn_swi_glu_quant_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 8]}
  smoothScalesOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2]}
  offsetsOptional: {in: tensor, optional: true, like: smoothScalesOptional}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  activateLeft: {in: bool}
  quantModeOptional: {in: string, choices: [static, dynamic]}
  groupListType: {in: int64, choices: [0, 1]}
  dstType: {in: int64, choices: [2, 29]}
  yOut: {out: tensor, dtypes: [INT8, INT4], rank: [2, 8], shape: "replaced(x.shape, -1, half)"}
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], shape: "x.shape[:-1]"}
let:
  counts: groupListType == 1
rules:
  y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
  int4-in-pairs:
    holds: half % 2 == 0
    when: yOut.dtype == INT4
    says: "for INT4, the last axis of x is a multiple of 4"
    witness: {x: "[4, 34]", yOut.dtype: INT4}
compared: [smoothing-given]
errors:
  161001: [x-null, yOut-null]
  161002: ["*-dtype", "*-rank-min", smoothScalesOptional-rank-max, groupIndexOptional-rank-max, "*-choice"]
draw:
  groupIndexOptional: group_list if chance(0.65) else null
  dstType: dtype_code(dtype_of('yOut'))
independent: {x: row_axes, yOut: row_axes, scaleOut: "[one + 1 for one in row_axes]"}
oracle: quantised_activation.smoothed_swiglu(inputs, activateLeft, is_static, counts, yOut.dtype)
kernel: quantised_activation_kernel.smoothed_swiglu(inputs, activateLeft, is_static, counts, yOut.dtype)
faults:
  groups-read-as-ends: specialised-path
  codes-nibbles-swapped: dispatch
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
    groupListType: 0
    dstType: 2
    yOut: {shape: [3, 16], dtype: INT8}
    scaleOut: {shape: [3], dtype: FLOAT}
  result: {}
errata:
  scaleOut: >-
    No note ties it to the formula. It is taken to be its `scale`, which multiplies, and has no content in the
    static mode.
  Cast: It is taken to round to a nearest code, and to saturate.
  groupIndexOptional: The groups may end before the rows do. Those past them have no content.
  smoothScalesOptional: >-
    The formulas take its rows by token. Its shape has one for each group, as have those of aclnnSwiGluQuant.
  activateLeft: Its note asks whether the left matrix takes part. It is read as that of aclnnSwiGluQuant.
earlier:
  "8.5": {products: [a3, a2]}
