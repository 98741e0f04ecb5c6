format: 1
op: aclnnSwigluMxQuantWithDualAxis
extends: mx_codes
page: ops-nn/quant/swiglu_mx_quant_with_dual_axis/docs/aclnnSwigluMxQuantWithDualAxis.md
header: aclnn_swiglu_mx_quant_with_dual_axis.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true, dims: [rows, columns]}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  activateLeft: {in: bool}
  roundModeOptional: {in: string, optional: true, choices: [rint, floor, round]}
  scaleAlg: {in: int64, choices: [0, 1]}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  maxDtypeValue: {in: double}
  y1Out: {out: tensor, like: x, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2], shape: grid}
  mxscale1Out: {out: tensor, dtypes: [FLOAT8_E8M0], rank: 3, strided: true, shape: by_rows}
  y2Out: {out: tensor, like: y1Out, shape: grid}
  mxscale2Out: {out: tensor, like: mxscale1Out, shape: by_columns}
let:
  grid: replaced(x.shape, -1, x.shape[-1] // 2)
  codes: "[y1Out, y2Out]"
  groups: groupIndexOptional
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  some-group:
    holds: groups is null or groups.numel > 0
    says: groupIndexOptional is not empty
    witness: {groupIndexOptional: "[0]"}
  reserved-is-zero: {holds: maxDtypeValue == 0, says: maxDtypeValue is 0}
  halves-are-equal: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x is even, witness: {x: "[4, 65]"}}
  fp4-in-pairs:
    holds: "grid[-1] % 2 == 0"
    when: is_fp4
    says: "for FLOAT4, the last axis of x is a multiple of 4"
    witness: {x: "[4, 66]", y1Out.dtype: FLOAT4_E2M1}
  mode-suits-dst-type: {holds: rounding in modes, says: FLOAT8 is rounded only by rint}
  algorithm-suits-dst-type: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for dstType}
errors:
  161002: [x-dtype, "y?Out-dtype", "mxscale?Out-dtype", x-format, "y?Out-format", "mxscale?Out-format",
    x-rank, "y?Out-rank", "mxscale?Out-rank", "*-shape", "*-choice", halves-are-equal, fp4-in-pairs,
    mode-suits-dst-type, algorithm-suits-dst-type]
  361001: [product-has-it]
draw:
  x: "[drawn[0], drawn[1] * 2]"
  dstType: dtype_code(dtype_of('y1Out'))
  y2Out.dtype: dtype_of('y1Out')
  roundModeOptional: maybe(pick(modes))
  scaleAlg: pick(algorithms)
  groupIndexOptional: "[min(size(1, 256), x.shape[0])] if chance(0.6) else null"
  maxDtypeValue: "0"
dims:
  groups: null if groups is null else groups.numel
data: quantised_data.on_both_axes(x, groups)
oracle: quantised_activation.swiglu_on_both_axes(x, groups, activateLeft, rounding, scaleAlg, y1Out.dtype)
kernel: >-
  quantised_activation_kernel.swiglu_on_both_axes(x, groups, activateLeft, rounding, scaleAlg, y1Out.dtype)
faults:
  halves-swapped: dispatch
  always-activates-left: dispatch
  second-half-starts-on-a-block: tail
  last-tile-keeps-second-half: tail
  group-switches-a-row-late: tail
  empty-group-not-counted: degenerate-shape
  codes-ignore-round-mode: dispatch
  codes-not-saturated: special-values
  codes-nibbles-swapped: dispatch
example:
  args:  # without the page's data for x
    x: {shape: [256, 1024], dtype: BF16}
    groupIndexOptional: {shape: [1], dtype: INT64, data: [256]}
    activateLeft: true
    roundModeOptional: rint
    scaleAlg: 1
    dstType: 36
    maxDtypeValue: 0
    y1Out: {shape: [256, 512], dtype: FLOAT8_E4M3FN}
    mxscale1Out: {shape: [256, 8, 2], dtype: FLOAT8_E8M0}
    y2Out: {shape: [256, 512], dtype: FLOAT8_E4M3FN}
    mxscale2Out: {shape: [5, 512, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  activateLeft: >-
    Its note calls the left half hidden and the right one the gate. The formula activates the left.
  scaleAlg: The formula is that of 0 alone. That of 1 is taken from aclnnDynamicMxQuantWithDualAxis.
  groups: >-
    The page does not say where a group's scales start. They may lie where aclnnGroupedMatmulV5 reads
    scales of this shape, or without gaps. The other lines have no content.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.0": {page: null}
