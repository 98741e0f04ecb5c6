format: 1
op: aclnnSwigluGroupQuant
extends: aclnn
page: ops-nn/activation/swiglu_group_quant/docs/aclnnSwigluGroupQuant.md
header: aclnn_swiglu_group_quant.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], dims: [rows..., columns]}
  weightOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8]}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, dims: [groups]}
  scaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1}
  dstType: {in: int64}
  quantMode: {in: int64, choices: [0, 1, 2, 3]}
  blockSize: {in: int64}
  roundScale: {in: bool}
  clampLimit: {in: double}
  dstTypeMax: {in: double}
  outputOrigin: {in: bool}
  yOut:
    out: tensor
    dtypes: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    rank: [2, 8]
    shape: leading + [half]
  yScaleOut: {out: tensor, dtypes: [FLOAT, FLOAT8_E8M0], rank: [1, 8]}
  yOriginOut: {out: tensor, like: x, dtype: x.dtype, shape: "leading + [half]"}
let:
  inputs: "[x, weightOptional, groupIndexOptional, scaleOptional]"
  in_blocks: quantMode in [0, 1]
  leading: x.shape[:-1]
  half: x.shape[-1] // 2
  group_shape: "[1] if groupIndexOptional is null else groupIndexOptional.shape"
  scale_shape: >-
    leading + [ceil_div(half, 128)] if quantMode == 0 else leading + [ceil_div(half, 64), 2] if quantMode == 1
    else group_shape
  listed_halves: "[512, 768, 1024, 1536, 1792, 2048, 2560, 4096]"
  row_axes: >-
    other_axes(x, -1)
    if groupIndexOptional is null and in_blocks
    and (weightOptional is null or weightOptional.shape == leading) else []
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  width-in-256s:
    holds: x.shape[-1] % 256 == 0
    says: the last axis of x is a multiple of 256
    witness: {x: "[3, pick([128, 258, 384])]", quantMode: "0"}
  blocks-of-16-bits: {holds: x.dtype != FLOAT or not in_blocks, says: "in modes 0 and 1, x has 16 bits"}
  weight-for-each-row:
    holds: weightOptional is null or weightOptional.numel == prod(leading)
    says: weightOptional has a number for each row of x
  some-group:
    holds: group_shape != [0]
    says: groupIndexOptional is not empty
    witness: {groupIndexOptional: "[0]", quantMode: "0"}
  scale-if-static:
    holds: scaleOptional is not null and scaleOptional.shape == group_shape
    when: quantMode == 2
    says: in mode 2, scaleOptional has a number for each group
  dst-type-suits-mode:
    holds: dstType in [35, 36] if quantMode == 0 else dstType in [35, 36, 40, 41]
    when: in_blocks
    says: dstType is 35 or 36, and in mode 1 also 40 or 41
  no-fp4-by-group:
    holds: in_blocks or dstType not in [40, 41]
    says: in modes 2 and 3, dstType is no FLOAT4
  y-suits-mode:
    holds: dstType == dtype_code(yOut) if in_blocks else yOut.dtype == HIFLOAT8
    says: yOut has dstType in modes 0 and 1, and is otherwise HIFLOAT8
  block-suits-mode:
    holds: blockSize in [0, 32 if quantMode == 1 else 128]
    when: in_blocks
    says: blockSize is 0, or 128 in mode 0 and 32 in mode 1
  mx-rounds-scale: {holds: roundScale or quantMode != 1, says: "in mode 1, roundScale is true"}
  limit-positive-or-off: {holds: clampLimit > 0 or clampLimit == -1, says: "clampLimit is above 0, or -1"}
  scale-dtype-suits-mode:
    holds: yScaleOut.dtype == (FLOAT8_E8M0 if quantMode == 1 else FLOAT)
    when: quantMode != 2
    says: yScaleOut is FLOAT8_E8M0 in mode 1, and FLOAT in modes 0 and 3
  scale-for-each-block:
    holds: yScaleOut.shape == scale_shape
    when: quantMode != 2
    says: yScaleOut has a number for each block or group
  unused-scale-as-in-mode-3:
    holds: yScaleOut.dtype == FLOAT and yScaleOut.shape == group_shape
    when: quantMode == 2
    says: in mode 2, for which the page gives it no shape, yScaleOut is as in mode 3
  origin-by-group: {holds: not (outputOrigin and in_blocks), says: "in modes 0 and 1, outputOrigin is false"}
  listed-sizes:
    holds: >-
      half in listed_halves and (x.rank == 2 or (x.rank == 3 and x.shape[0] <= 31 and x.shape[1] <= 131072))
    when: not in_blocks
    says: in modes 2 and 3, x is [T, D] or [B, S, D], with B up to 31, S up to 128K and a listed D
  listed-maximum:
    holds: dstTypeMax in [15, 56, 224, 32768]
    when: quantMode == 3
    says: in mode 3, dstTypeMax is 15, 56, 224 or 32,768
  tiling-agrees: {untestable: every call that this row names is under 161002 too}
left_out:
  fp4:
    when: quantMode == 1 and yOut.dtype in [FLOAT4_E2M1, FLOAT4_E1M2]
    says: MX quantisation to FLOAT4, for whose scale the page has no formula
compared: [origin-by-group, listed-sizes, unused-scale-as-in-mode-3]
errors:
  161002: ["*-dtype", blocks-of-16-bits, y-suits-mode, scale-dtype-suits-mode, x-rank, yOut-shape,
           yOriginOut-shape, width-in-256s, weight-for-each-row, scale-for-each-block, quantMode-choice,
           dst-type-suits-mode, block-suits-mode, mx-rounds-scale, limit-positive-or-off, some-group,
           groupIndexOptional-rank, weightOptional-rank]
  561002: [tiling-agrees]
interchangeable: [161002, 561002]
draw:
  quantMode: pick([2, 3] if dtype_of('yOut') == HIFLOAT8 else [0, 1] if lead.rank < 8 else [0])
  dstType: dtype_code(dtype_of('yOut')) if in_blocks else pick([27, 36])
  drawn_width: size(256, 65536)
  width: >-
    ceil_div(drawn_width, 256) * 256 if in_blocks else 2 * min(one for one in listed_halves
    if 2 * one >= drawn_width or one == 4096)
  tokens: shape(lead.rank - 1)
  x: (tokens if in_blocks else [min(tokens[0], 31), tokens[-1]] if len(tokens) > 1 else tokens) + [width]
  group_count: size(1, 1024)
  groupIndexOptional: "[group_count] if group_count > 9 or chance(0.5) else null"
  weightOptional: "pick([null, leading, leading, [prod(leading)], leading + [1]])"
  scaleOptional: group_shape if quantMode == 2 else null
  blockSize: pick([0, 32 if quantMode == 1 else 128]) if in_blocks else 0
  roundScale: quantMode == 1 or chance(0.5)
  clampLimit: pick([-1, -1, 7, 1, real(0.5, 12)])
  dstTypeMax: pick([15, 56, 224, 32768]) if quantMode == 3 else 15
  outputOrigin: not in_blocks and chance(0.6)
  yScaleOut: scale_shape
  yScaleOut.dtype: FLOAT8_E8M0 if quantMode == 1 else FLOAT
data: quantised_data.grouped(inputs)
independent:
  x: row_axes
  yOut: row_axes
  yOriginOut: row_axes
  weightOptional: "[one + 1 for one in row_axes]"
  yScaleOut: "[one - (quantMode == 1) for one in row_axes]"
allows:
  crash-on-one-element input-tail-unread: {says: a row of x is a multiple of 256}
oracle: >-
  quantised_swiglu.grouped(inputs, quantMode, roundScale, clampLimit, dstTypeMax, yOut.dtype, outputOrigin)
kernel: >-
  quantised_swiglu_kernel.grouped(inputs, quantMode, roundScale, clampLimit, dstTypeMax, yOut.dtype,
  outputOrigin)
faults:
  halves-swapped: dispatch
  last-tile-keeps-second-half: tail
  gate-limited-below: special-values
  linear-not-limited-below: special-values
  weight-left-out: dispatch
  quant-scale-of-first-group: stale-state
  group-switches-a-row-late: tail
  empty-group-not-counted: degenerate-shape
  groups-read-as-ends: specialised-path
  later-groups-dropped: buffer-budget
  maximum-kept-from-last-group: stale-state
  maximum-keeps-infinity: special-values
  maximum-without-abs: special-values
  largest-code-ignored: dispatch
  round-scale-ignored: dispatch
  scale-limit-ignored: special-values
  mx-low-bound-ignored: special-values
  mx-algorithm-ignored: dispatch
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  codes-truncated: precision
  codes-through-float16: precision
example:
  args:  # the first of the page's four calls, without its data
    x: {shape: [2, 256], dtype: FLOAT16}
    weightOptional: null
    groupIndexOptional: null
    scaleOptional: null
    dstType: 36
    quantMode: 0
    blockSize: 0
    roundScale: false
    clampLimit: -1
    dstTypeMax: 448
    outputOrigin: false
    yOut: {shape: [2, 128], dtype: FLOAT8_E4M3FN}
    yScaleOut: {shape: [2, 1], dtype: FLOAT}
    yOriginOut: {shape: [2, 128], dtype: FLOAT16}
  result: {}
errata:
  rows: The groups count the rows of the formula's matrix, taken to be all the axes of x but the last.
  clampLimit: The text limits the gate from below too, but the formula does not. The formula is followed.
  yOriginOut: The page does not say whether it has the weights. Either is accepted.
  epsilon: The page gives the least maximum of mode 3 no value, so a group that stays below 1e-4 is free.
  shapes: The table has wrong shapes and attributes under both 161002 and 561002, so either is right.
earlier:
  "9.1":
    params: {weightOptional: {rank: [2, 8]}}
    draw:
      weightOptional: "pick([null, leading + [1], leading if x.rank > 2 else null])"
  "9.0": {page: null}
