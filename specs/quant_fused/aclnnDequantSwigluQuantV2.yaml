format: 1
op: aclnnDequantSwigluQuantV2
extends: dequant_swiglu
page: ops-nn/quant/dequant_swiglu_quant/docs/aclnnDequantSwigluQuantV2.md
header: aclnn_dequant_swiglu_quant_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, INT32], except: {a3 a2: [FLOAT16]}, rank: [2, 8]}
  weightScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2]}
  activationScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 7]}
  biasOptional: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [1, 2]}
  quantScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  quantOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [1, 2]}
  activateLeft: {in: bool}
  quantModeOptional: {in: string, optional: true, choices: [static, dynamic]}
  dstType: {in: int64, choices: [2, 34, 35, 36, 40, 41]}
  roundModeOptional: {in: string, optional: true, choices: [rint, round, floor, ceil, trunc]}
  activateDim: {in: int64}
  swigluMode: {in: int64, choices: [0, 1, 2, 3]}
  clampLimit: {in: double}
  gluAlpha: {in: double}
  gluBias: {in: double}
  yOut:
    out: tensor
    dtypes: [INT8, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    except: {a3 a2: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]}
    rank: [2, 8]
    shape: halved
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], shape: "halved[:-1]"}
let:
  is_950: product == '950'
  halves_rows: activateDim in [-1, x.rank - 1]
  halved: replaced(x.shape, activateDim, x.shape[activateDim] // 2)
  gate: "[activateLeft, activateDim, swigluMode, clampLimit, gluAlpha, gluBias]"
  rounding: roundModeOptional or 'rint'
  roundings: >-
    ['rint', 'round', 'floor', 'ceil', 'trunc'] if dstType > 36 else ['round' if dstType == 34 else 'rint']
  weight_shapes: "[whole_row] if is_grouped else [[width], [1, width]]"
  bias_shapes: "[whole_row]"
  row_scale_shape: leading
  # Of one axis, quantScaleOptional then has a number for each group, and otherwise for each column.
  by_group: >-
    quantScaleOptional is not null and quantScaleOptional.shape == [experts] and (is_grouped or is_static)
  quant_shapes: >-
    [[experts], [experts, half], [experts, half]] if not is_950 else [[1]] if is_static
    else [[experts, half] if is_grouped else [half]]
  named_quant_shapes: "[[1], [half], [width], [experts], [experts, half]]"
rules:
  dim-in-range: {holds: "in_range(activateDim, x.rank)", says: x has the axis activateDim}
  even-axis: {holds: "x.shape[activateDim] % 2 == 0", says: the axis activateDim of x is even}
  y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
  mode-suits-dst-type:
    holds: rounding in roundings
    says: HIFLOAT8 is rounded by round, FLOAT4 in any mode, and the others by rint
  fp4-in-pairs:
    holds: dstType < 40 or halved[-1] % 2 == 0
    products: [950]
    says: the last axis of a FLOAT4 yOut is even
    witness: {x: "[4, 6]", activateDim: "-1", yOut.dtype: FLOAT4_E2M1}
  other-axes-are-plain:
    holds: halves_rows or (is_static and not is_grouped and width < 5120)
    products: [950]
    says: along another axis than the last, it is static, without groups, and the last axis is below 5,120
  quant-scale-as-listed:
    holds: >-
      quantScaleOptional is null
      or (quantScaleOptional.shape in quant_shapes and not (is_950 and is_static and is_grouped))
    says: quantScaleOptional has a shape on which the page's notes agree
  offset-if-static:
    holds: (quantOffsetOptional is not null) == is_static
    says: quantOffsetOptional is given in static quantisation, and only there
  offset-as-scale:
    holds: quantOffsetOptional is null or quantOffsetOptional.shape == quantScaleOptional.shape
    when: quantScaleOptional is not null
    says: quantOffsetOptional has the shape of quantScaleOptional
  interleaved-activates-left:
    holds: activateLeft or swigluMode != 1
    products: [a3, a2]
    says: with swigluMode 1, activateLeft is true
  mode-is-listed:
    holds: swigluMode != 3
    products: [a3, a2]
    says: swigluMode is not 3, which has a formula but is not in the list
  limit-positive: {holds: clampLimit > 0, products: [a3, a2], says: clampLimit is above 0}
  variant-at-defaults:
    holds: swigluMode == 0 and clampLimit == 7 and f32(gluAlpha) == f32(1.702) and gluBias == 1
    products: [950]
    says: swigluMode, clampLimit, gluAlpha and gluBias are 0, 7, 1.702 and 1
  matrix: {holds: x.rank == 2, products: [a3, a2], says: x has two axes}
  has-groups: {holds: is_grouped, products: [a3, a2], says: groupIndexOptional is given}
  groups-in-a-list:
    holds: not is_grouped or groupIndexOptional.rank == 1
    products: [a3, a2]
    says: groupIndexOptional has one axis
  only-int8: {holds: dstType == 2, products: [a3, a2], says: dstType is 2}
  only-last-axis: {holds: activateDim == -1, products: [a3, a2], says: activateDim is -1}
  width-in-64s:
    holds: width % 64 == 0
    products: [a3, a2]
    says: the last axis of x is a multiple of 64
    witness: {x: "[3, pick([2, 34, 96])]"}
  short-rows:
    holds: width <= 7232 or not is_grouped
    products: [a3, a2]
    says: with groups, the last axis of x is at most 7,232
    witness: {x: "[2, 7296]"}
left_out:
  group-pairs:
    when: is_grouped and groupIndexOptional.rank == 2
    products: [950]
    says: two numbers for each group, which the page does not explain
  scale-of-whole-rows:
    when: quantScaleOptional is not null and quantScaleOptional.shape == [width] and not by_group
    says: a quantScaleOptional as long as a row of x, whose use the page does not give
compared: [activation-scale-as-listed, mode-is-listed, has-groups, width-in-64s]
errors:
  161001: ["*-null", integers-have-a-scale, static-has-a-scale]
  161002: ["*-dtype", "*-rank", quantModeOptional-choice, dstType-choice, roundModeOptional-choice,
           dim-in-range, weight-scale-fits, bias-fits, activation-scale-fits, quant-scale-fits, matrix,
           groups-in-a-list]
draw:
  dstType: dtype_code(dtype_of('yOut'))
  step: 64 if not is_950 else 4 if dstType > 36 else 2
  drawn: shape(lead.rank) if is_950 else shape(1) + [size(1, 7232)]
  sizes: replaced(drawn, -1, ceil_div(drawn[-1], step) * step)
  across: is_950 and group_count <= 9 and sizes[-1] < 5120 and chance(0.2)
  activateDim: >-
    between(0, len(sizes) - 2) - pick([0, len(sizes)]) if across
    else pick([-1, len(sizes) - 1]) if is_950 else -1
  x: replaced(sizes, activateDim, sizes[activateDim] + sizes[activateDim] % 2)
  groupIndexOptional: >-
    [group_count] if not is_950 or group_count > 9 or (not across and chance(0.4)) else null
  quantModeOptional: >-
    maybe('static') if across or (not (is_950 and is_grouped) and chance(0.35)) else 'dynamic'
  quantOffsetOptional: quantScaleOptional.shape if is_static else null
  roundModeOptional: "'round' if dstType == 34 else maybe(pick(roundings))"
  swigluMode: 0 if is_950 else pick(swiglu_modes)
  swiglu_modes: "[0, 0, 1, 2]"
  activateLeft: swigluMode == 1 or chance(0.5)
  clampLimit: 7 if is_950 else pick([7, 7, 1, real(0.5, 12)])
  gluAlpha: 1.702 if is_950 else pick([1.702, 1, real(0.1, 3)])
  gluBias: 1 if is_950 else pick([1, 0, real(-2, 2)])
independent: {x: row_axes, yOut: row_axes, scaleOut: scale_axes, activationScaleOptional: scale_axes}
oracle: quantised_swiglu.dequantised(inputs, gate, is_static, by_group, yOut.dtype, rounding)
kernel: quantised_swiglu_kernel.dequantised(inputs, gate, is_static, by_group, yOut.dtype, rounding)
faults:
  never-interleaved: dispatch
  gate-limited-below: special-values
  linear-not-limited-below: special-values
  bias-before-limit: precision
  alpha-fixed: dispatch
  offset-of-first-group: stale-state
  codes-ignore-round-mode: dispatch
  codes-nibbles-swapped: dispatch
  halved-along-last-axis: dispatch
allows:
  never-interleaved: &plain {says: it has only the plain SwiGLU, products: [950]}
  gate-limited-below: *plain
  linear-not-limited-below: *plain
  bias-before-limit: *plain
  alpha-fixed: *plain
  offset-of-first-group: {says: a static scale is one number, products: [950]}
  codes-ignore-round-mode: &int8 {says: it has only INT8, products: [a3, a2]}
  codes-nibbles-swapped: *int8
  halved-along-last-axis: {says: it halves only the last axis, products: [a3, a2]}
  second-half-starts-on-a-block: {says: the halves are whole blocks, products: [a3, a2]}
  column-path input-tail-unread: {says: a row of x is a multiple of 64, products: [a3, a2]}
example:
  args:  # without the page's data, which is shorter than its tensors
    x: {shape: [2, 64], dtype: INT32}
    weightScaleOptional: {shape: [1, 64], dtype: FLOAT}
    activationScaleOptional: {shape: [2], dtype: FLOAT}
    biasOptional: {shape: [1, 64], dtype: FLOAT}
    quantScaleOptional: {shape: [1, 32], dtype: FLOAT}
    quantOffsetOptional: null
    groupIndexOptional: {shape: [1], dtype: INT64, data: [1]}
    activateLeft: true
    quantModeOptional: dynamic
    dstType: 2
    roundModeOptional: rint
    activateDim: -1
    swigluMode: 1
    clampLimit: 7
    gluAlpha: 1
    gluBias: 1.702
    yOut: {shape: [2, 32], dtype: INT8}
    scaleOut: {shape: [2], dtype: FLOAT}
  result: {}
errata:
  x.dtypes: The note for a3 and a2 leaves only INT32 and BF16.
  yOut.dtypes: On a3 and a2, dstType is only INT8.
  Dequant: >-
    The page has no formula. As for aclnnQuantMatmulV4, an INT32 bias is added before the scales and any other
    after them.
  Quant: >-
    The page has no formula. A dynamic one smooths by quantScaleOptional, as aclnnDynamicQuantV3 does.
    A static one may divide by it or multiply, and then adds the offset.
earlier:
  "9.1":
    params:
      swigluMode: {choices: [0, 1]}
      quantScaleOptional: {has: {950 a3 a2: [FLOAT16]}}
      x weightScaleOptional activationScaleOptional biasOptional quantScaleOptional quantOffsetOptional:
        {values: {finite: true}}
    let:
      weight_shapes: "[whole_row]"
    rules:
      not-empty: {holds: x.numel > 0, says: x is not empty}
      mode-is-listed: null
      static-scale-is-float:
        holds: quantOffsetOptional is null or quantScaleOptional is null or quantScaleOptional.dtype == FLOAT
        says: beside quantOffsetOptional, which is FLOAT, quantScaleOptional is so too
    # The page lacks the limit of 9.2 on the width. Other widths stay open, and are judged if accepted.
    compared: [activation-scale-as-listed, has-groups, width-in-64s]
    draw: {swiglu_modes: "[0, 1]"}
  "8.5": {page: null}
