format: 1
op: aclnnGroupedDynamicMxQuantWithDualAxis
extends: mx_codes
page: ops-nn/quant/grouped_dynamic_mx_quant_with_dual_axis/docs/aclnnGroupedDynamicMxQuantWithDualAxis.md
header: aclnn_grouped_dynamic_mx_quant_with_dual_axis.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true, dims: [rows, columns]}
  groupIndex: {in: tensor, dtypes: [INT64], rank: 1, strided: true}
  roundModeOptional: {in: string, optional: true, choices: [rint]}
  scaleAlg: {in: int64, choices: [1]}
  dstDtype: {in: int64, choices: [35, 36]}
  maxDtypeValue: {in: double}
  y1Out: {out: tensor, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], rank: 2, shape: x.shape}
  y1ScaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: 3, shape: by_rows}
  y2Out: {out: tensor, like: y1Out, shape: x.shape}
  y2ScaleOut: {out: tensor, like: y1ScaleOut, shape: by_columns}
let:
  wanted: dstDtype
  grid: x.shape
  codes: "[y1Out, y2Out]"
rules:
  columns-in-64s:
    holds: "x.shape[1] > 0 and x.shape[1] % 64 == 0"
    says: the columns of x are a positive multiple of 64
    witness: {x: "[8, pick([0, 32, 96])]"}
  reserved-is-zero: {holds: maxDtypeValue == 0, says: maxDtypeValue is 0}
  groups-divide-the-rows:
    untestable: "the elements of groupIndex are on the device, and a launch with wrong ones is unsafe"
errors:
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", "*-choice", columns-in-64s, some-group,
    groups-divide-the-rows, reserved-is-zero]
  361001: [product-has-it]
draw:
  x: "[grown[0], ceil_div(max(grown[1], 1), 64) * 64]"
  groupIndex: "[min(size(1, 256), 1 + 2000000 // x.shape[1])]"
  dstDtype: dtype_code(dtype_of('y1Out'))
  y2Out.dtype: dtype_of('y1Out')
  maxDtypeValue: "0"
data: quant_mx_axes.grouped_data(x, groupIndex)
oracle: quant_mx_axes.both_axes(x, groupIndex, y1Out.dtype, 'rint', 1, 0, ['y1ScaleOut', 'y2ScaleOut'], false)
kernel: quant_mx_axes_kernel.both_axes(x, groupIndex, y1Out.dtype, 'rint', 1)
faults:
  codes-truncated-in-tail: null  # rows are whole vectors
  mx-padded-with-one: null
  codes-tie-the-other-way: precision
  mx-power-of-two-rounded-up: special-values
example:
  args:  # without the page's data for x
    x: {shape: [256, 1024], dtype: BF16}
    groupIndex: {shape: [4], dtype: INT64, data: [64, 128, 192, 256]}
    roundModeOptional: rint
    scaleAlg: 1
    dstDtype: 36
    maxDtypeValue: 0
    y1Out: {shape: [256, 1024], dtype: FLOAT8_E4M3FN}
    y1ScaleOut: {shape: [256, 16, 2], dtype: FLOAT8_E8M0}
    y2Out: {shape: [256, 1024], dtype: FLOAT8_E4M3FN}
    y2ScaleOut: {shape: [8, 1024, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  groups: >-
    The page does not say where a group's scales start. They may lie where aclnnGroupedMatmulV5 reads
    scales of this shape, or without gaps. The other lines have no content.
  padding: That of y2ScaleOut is given no value, and has no content. A scale below the range is the code 0.
earlier:
  "9.1": {page: null}
