format: 1
op: aclnnGroupQuant
extends: aclnn
page: ops-nn/quant/group_quant/docs/aclnnGroupQuant.md
header: aclnn_group_quant.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 2, strided: true, dims: [rows, columns]}
  scale: {in: tensor, like: x, dims: [groups, _]}
  groupIndex: {in: tensor, dtypes: [INT32, INT64], rank: 1, strided: true, shape: "scale.shape[:1]"}
  offsetOptional: {in: tensor, optional: true, like: x, rank: [0, 1], dtype: scale.dtype}
  dstType: {in: int32, choices: [2, 3, 29]}
  y:
    out: tensor
    dtypes: [INT8, INT32, INT4]
    rank: 2
    strided: true
    shape: "[x.shape[0], x.shape[1] // 8] if y.dtype == INT32 else x.shape"
rules:
  scale-for-each-column: {holds: "scale.shape[1] == x.shape[1]", says: scale has the columns of x}
  some-group: {holds: "scale.shape[0] > 0", says: scale has a row}
  one-offset: {holds: offsetOptional is null or offsetOptional.numel <= 1, says: offsetOptional is one number}
  offset-not-empty:
    holds: offsetOptional is null or offsetOptional.numel > 0
    says: offsetOptional is not empty
    witness: {offsetOptional: "[0]"}
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  int4-in-pairs:
    holds: "x.shape[1] % 2 == 0"
    when: y.dtype == INT4
    says: "beside an INT4 y, the last axis of x is even"
    witness: {x: "[4, 7]", y.dtype: INT4}
  int32-in-eights:
    holds: "x.shape[1] % 8 == 0"
    when: y.dtype == INT32
    says: "beside an INT32 y, the last axis of x is a multiple of 8"
    witness: {x: "[3, 12]", y.dtype: INT32}
errors:
  161002: ["*-dtype", "*-format", offsetOptional-same-dtype, "*-rank", "*-shape", scale-for-each-column,
    one-offset, int4-in-pairs, int32-in-eights]
draw:
  step: 8 if dtype_of('y') == INT32 else 2 if dtype_of('y') == INT4 else 1
  x: "[size(), ceil_div(size(), step) * step]"
  scale: "[size(1, 1024), x.shape[1]]"
  offsetOptional: pick([null, [1], [1], []])
  y: "[x.shape[0], x.shape[1] // 8] if step == 8 else x.shape"
  dstType: dtype_code(dtype_of('y'))
data: quant_groups.static_data(x, scale, offsetOptional, y.dtype, 'groupIndex')
independent: {x: &columns "1 if y.dtype == INT8 else []", scale: *columns, y: *columns}
oracle: quant_groups.multiplied(x, scale, groupIndex, offsetOptional, y.dtype)
kernel: quant_groups_kernel.multiplied(x, scale, groupIndex, offsetOptional, y.dtype)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-tie-upwards: precision
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  codes-nibbles-swapped: dispatch
  offset-after-rounding: precision
  channels-of-first-tile: buffer-budget
  smoothing-in-16-bits: precision
  smoothing-switches-a-row-late: tail
  smoothing-stops-at-empty-expert: degenerate-shape
  smoothing-of-expert-mod-256: buffer-budget
allows:
  "nan-*": {says: the page gives NaN no code}
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    scale: {shape: [3, 2], dtype: FLOAT, data: [1, 2, 1, 2, 1, 2]}
    groupIndex: {shape: [3], dtype: INT32, data: [1, 2, 4]}
    offsetOptional: {shape: [1], dtype: FLOAT, data: [2]}
    dstType: 2
    y: {shape: [4, 2], dtype: INT8}
  result: {y: [2, 4, 4, 8, 6, 12, 8, 16]}
errata:
  offsetOptional.rank: The row says 1, and the constraints also allow no axis.
  empty: The rows support an empty groupIndex and offsetOptional, and the constraints do not. Those are open.
  round: The page has no rule for ties. They may all go to the even code, or all away from zero.
  saturation: The page is silent on a result that a code cannot hold, which is taken to saturate.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
