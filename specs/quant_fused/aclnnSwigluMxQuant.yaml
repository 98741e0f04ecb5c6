format: 1
op: aclnnSwigluMxQuant
extends: mx_codes
page: ops-nn/quant/swiglu_mx_quant/docs/aclnnSwigluMxQuant.md
header: aclnn_swiglu_mx_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 7], strided: true, dims: [batch..., rows, columns]}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, strided: true}
  activateDim: {in: int64}
  activateLeft: {in: bool}
  swigluMode: {in: int64, choices: [0, 1]}
  clampLimit: {in: double}
  gluAlpha: {in: double}
  gluBias: {in: double}
  groupMode: {in: int64, choices: [0, 1]}
  axis: {in: int64}
  dstType: {in: int64, choices: [35, 36, 40, 41]}
  roundModeOptional: {in: string, optional: true, choices: [rint, round, floor]}
  scaleAlg: {in: int64, choices: [0, 1, 2]}
  maxDtypeValue: {in: double}
  yOut: {out: tensor, like: x, dtypes: [FLOAT4_E2M1, FLOAT4_E1M2, FLOAT8_E4M3FN, FLOAT8_E5M2], shape: grid}
  mxscaleOut:
    out: tensor
    dtypes: [FLOAT8_E8M0]
    rank: [3, 8]
    strided: true
    shape: "replaced(grid, axis, ceil_div(grid[axis], 64)) + [2]"
let:
  grid: replaced(x.shape, activateDim, x.shape[activateDim] // 2)
  codes: "[yOut]"
  last_two: "[-1, x.rank - 1, -2, x.rank - 2]"
  along_rows: all(one in [-1, x.rank - 1] for one in [activateDim, axis])
  is_grouped: groupIndexOptional is not null
  gate: "[activateLeft or swigluMode == 1, activateDim, swigluMode, clampLimit, gluAlpha, gluBias]"
  apart: "[] if is_grouped else other_axes(x, -1 if along_rows else [-2, -1])"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  halved-axis-in-range: {holds: activateDim in last_two, says: activateDim is one of the last two axes}
  axis-in-range: {holds: axis in last_two, says: axis is one of the last two}
  halves-are-equal:
    holds: "x.shape[activateDim] % 2 == 0"
    says: x has an even size along activateDim
    witness: {x: "[4, 33]", activateDim: "-1"}
  variant-halves-rows:
    holds: "swigluMode != 1 or activateDim in [-1, x.rank - 1]"
    says: "with swigluMode 1, activateDim is the last axis"
    witness: {x: "[4, 64]", activateDim: "-2", swigluMode: "1", groupIndexOptional: "null"}
  limit-above-zero: {holds: clampLimit > 0, when: swigluMode == 1, says: clampLimit is above 0}
  unused-limit-above-zero:
    holds: clampLimit > 0
    when: swigluMode != 1
    says: clampLimit is above 0 also where it is not used
  groups-in-range:
    holds: "1 <= groupIndexOptional.numel <= min(256, prod(x.shape[:-1]))"
    when: is_grouped
    says: "there are 1 to 256 groups, with a row for each"
    witness: {x: "[300, 8]", activateDim: "-1", axis: "-1", groupIndexOptional: "pick([[0], [257]])"}
  fp4-in-pairs:
    holds: "grid[-1] % 2 == 0"
    when: is_fp4
    says: the last axis of a FLOAT4 yOut is even
    witness: {x: "[4, 66]", activateDim: "-1", yOut.dtype: FLOAT4_E2M1}
  mode-suits-dst-type: {holds: rounding in modes, says: FLOAT8 is rounded only by rint}
  algorithm-suits-dst-type: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for dstType}
  algorithm-has-a-formula:
    holds: scaleAlg != 2
    says: scaleAlg is not 2
    witness: {scaleAlg: "2", yOut.dtype: FLOAT8_E5M2}
  largest-not-negative: {holds: maxDtypeValue >= 0, says: maxDtypeValue is 0 or more}
  product-has-it: null
compared: [unused-limit-above-zero]
left_out:
  groups-across-rows:
    when: is_grouped and not along_rows
    says: >-
      groups beside an activateDim or axis that is not the last, for which the page has no formula and no
      shape
errors:
  161001: [x-null, yOut-null, mxscaleOut-null]
  161002: ["*-dtype", "*-rank", halved-axis-in-range, swigluMode-choice, limit-above-zero, axis-in-range,
    dstType-choice, roundModeOptional-choice, mode-suits-dst-type, scaleAlg-choice]
draw:
  last: "[-1, lead.rank - 1]"
  activateDim: pick(last) - chance(0.25)
  axis: pick(last) - chance(0.3)
  x: replaced(drawn, activateDim, drawn[activateDim] * 2)
  groupIndexOptional: "[min(size(1, 256), prod(x.shape[:-1]))] if along_rows and chance(0.5) else null"
  swigluMode: pick([0, 1]) if activateDim in last else 0
  clampLimit: pick([7, 7, 1.5, 0.3, 100])
  gluAlpha: pick([1.702, 1.702, 1, 0.5])
  gluBias: pick([1, 1, 0, -0.25, 1.702])
  dstType: dtype_code(dtype_of('yOut'))
  roundModeOptional: maybe(pick(modes))
  scaleAlg: pick(algorithms)
  maxDtypeValue: pick([0, 0, 6])
data: quantised_data.microscaled_swiglu(x, groupIndexOptional, groupMode == 0)
independent: {x: apart, yOut: apart, mxscaleOut: "[one - 1 for one in apart]"}
oracle: >-
  quantised_activation.microscaled_swiglu(x, groupIndexOptional, groupMode == 0, gate, axis, rounding,
  scaleAlg, yOut.dtype)
kernel: >-
  quantised_activation_kernel.microscaled_swiglu(x, groupIndexOptional, groupMode == 0, gate, axis, rounding,
  scaleAlg, yOut.dtype)
faults:
  halves-swapped: dispatch
  always-activates-left: dispatch
  second-half-starts-on-a-block: tail
  last-tile-keeps-second-half: tail
  never-interleaved: dispatch
  gate-limited-below: special-values
  linear-not-limited-below: special-values
  bias-before-limit: precision
  alpha-fixed: dispatch
  groups-read-as-ends: specialised-path
  codes-ignore-round-mode: dispatch
  codes-not-saturated: special-values
  codes-nibbles-swapped: dispatch
  mx-algorithm-ignored: dispatch
  mx-scales-not-interleaved: specialised-path
example:
  args:  # without the page's data, which are the bits 0 to 63
    x: {shape: [2, 64], dtype: BF16}
    groupIndexOptional: null
    activateDim: -1
    activateLeft: true
    swigluMode: 1
    clampLimit: 7
    gluAlpha: 1
    gluBias: 1.702
    groupMode: 0
    axis: -1
    dstType: 36
    roundModeOptional: rint
    scaleAlg: 0
    maxDtypeValue: 0
    yOut: {shape: [2, 32], dtype: FLOAT8_E4M3FN}
    mxscaleOut: {shape: [2, 1, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  mxscaleOut: Its note counts the blocks of x. The example counts those of the activation.
  scaleAlg: Its range has 2, which the same note calls unsupported. That is open.
  groupMode: >-
    The constraints speak of the sum of the list also where it holds ends. Rows past the last end are taken to
    have no content.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  padding: FLOAT8_E8M0 has no 0. The padding, and any scale below its range, are taken to be the code 0.
earlier:
  "9.1":
    rules:
      last-axis-only: {holds: activateDim == -1 and axis == -1, says: activateDim and axis are -1}
      variant-halves-rows: null
    draw: {activateDim: "-1", axis: "-1"}
    allows:
      mx-scales-not-interleaved: {says: axis is the last}
  "9.0": {page: null}
