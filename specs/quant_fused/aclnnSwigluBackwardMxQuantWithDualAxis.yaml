format: 1
op: aclnnSwigluBackwardMxQuantWithDualAxis
extends: mx_codes
page: ops-nn/quant/swiglu_backward_mx_quant_with_dual_axis/docs/aclnnSwigluBackwardMxQuantWithDualAxis.md
header: aclnn_swiglu_backward_mx_quant_with_dual_axis.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 6], strided: true, dims: [rows..., columns]}
  yGrad: {in: tensor, like: x, dtype: x.dtype, shape: "replaced(x.shape, -1, x.shape[-1] // 2)"}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  activateLeft: {in: bool}
  roundModeOptional: {in: string, optional: true, choices: [rint]}
  scaleAlg: {in: int64, choices: [1]}
  dstDtype: {in: int64, choices: [36]}
  maxDtypeValue: {in: double}
  y1Out: {out: tensor, like: x, dtypes: [FLOAT8_E4M3FN], shape: x.shape}
  mxscale1Out: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [3, 7], strided: true, shape: by_rows}
  y2Out: {out: tensor, like: y1Out, shape: x.shape}
  mxscale2Out: {out: tensor, like: mxscale1Out, shape: by_columns}
let:
  wanted: dstDtype
  grid: x.shape
  codes: "[y1Out, y2Out]"
  groups: groupIndexOptional
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  some-group:
    holds: groups is null or groups.numel > 0
    says: groupIndexOptional is not empty
    witness: {groupIndexOptional: "[0]"}
  reserved-is-zero: {holds: maxDtypeValue == 0, says: maxDtypeValue is 0}
  codes-have-dst-type: null
  columns-in-64s:
    holds: "x.shape[-1] % 64 == 0"
    says: the last axis of x is a multiple of 64
    witness: {x: "[4, pick([32, 66, 96])]"}
left_out:
  more-axes:
    when: 2 < x.rank <= 6
    says: "an x of more than two axes, for which the page gives the outputs no shape"
errors:
  161002: [x-dtype, "y?Out-dtype", "mxscale?Out-dtype", x-format, "y?Out-format", "mxscale?Out-format",
    x-rank, "y?Out-rank", "mxscale?Out-rank", "y?Out-shape", "mxscale?Out-shape", "*-choice", columns-in-64s]
  361001: [product-has-it]
draw:
  sizes: shape(2)
  x: "[grown[0], ceil_div(grown[1], 64) * 64]"
  groupIndexOptional: "[min(size(1, 256), x.shape[0])] if chance(0.6) else null"
  maxDtypeValue: "0"
dims:
  groups: null if groups is null else groups.numel
data: quantised_data.on_both_axes(x, groups)
oracle: >-
  quantised_activation.swiglu_gradient_on_both_axes(x, yGrad, groups, activateLeft, scaleAlg, y1Out.dtype)
kernel: >-
  quantised_activation_kernel.swiglu_gradient_on_both_axes(x, yGrad, groups, activateLeft, scaleAlg,
  y1Out.dtype)
faults:
  codes-truncated-in-tail: null  # rows are whole vectors
  halves-swapped: dispatch
  always-activates-left: dispatch
  last-tile-keeps-second-half: tail
  slope-without-second-term: precision
  gradients-swapped: dispatch
  group-switches-a-row-late: tail
  empty-group-not-counted: degenerate-shape
example:
  args:  # without the page's data for x and yGrad
    x: {shape: [256, 1024], dtype: BF16}
    yGrad: {shape: [256, 512], dtype: BF16}
    groupIndexOptional: {shape: [1], dtype: INT64, data: [256]}
    activateLeft: true
    roundModeOptional: rint
    scaleAlg: 1
    dstDtype: 36
    maxDtypeValue: 0
    y1Out: {shape: [256, 1024], dtype: FLOAT8_E4M3FN}
    mxscale1Out: {shape: [256, 16, 2], dtype: FLOAT8_E8M0}
    y2Out: {shape: [256, 1024], dtype: FLOAT8_E4M3FN}
    mxscale2Out: {shape: [5, 1024, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  statuses: The row of 361001 follows an empty one, which the cells above span.
  scales: Their notes count N columns. The codes have 2N, and so have the scales of the example.
  concat: >-
    The formula puts the gate's gradient first also where the gate is the second half of x. Either order
    passes there.
  activateLeft: >-
    Its note calls the left half hidden and the right one the gate. The formula activates the left.
  scaleAlg: The formula is that of 0 alone. That of 1 is taken from aclnnDynamicMxQuantWithDualAxis.
  groups: >-
    The page does not say where a group's scales start. They may lie where aclnnGroupedMatmulV5 reads
    scales of this shape, or without gaps. The other lines have no content.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.0": {page: null}
