format: 1
op: aclnnDequantSwigluQuant
extends: dequant_swiglu
page: ops-nn/quant/dequant_swiglu_quant/docs/aclnnDequantSwigluQuant.md
header: aclnn_dequant_swiglu_quant.h
products: [950, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, INT32], rank: [2, 8]}
  weightScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2]}
  activationScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8]}
  biasOptional: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [1, 2]}
  quantScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2]}
  quantOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT]}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT32, INT64], except: {950: [INT32]}, rank: 1}
  activateLeft: {in: bool}
  quantModeOptional: {in: string, optional: true, choices: [static, dynamic]}
  yOut: {out: tensor, dtypes: [INT8], shape: "leading + [half]"}
  scaleOut: {out: tensor, dtypes: [FLOAT]}
let:
  halves_rows: "true"
  is_950: product == '950'
  weight_shapes: >-
    ([whole_row] if is_grouped else [[width], [1, width]]) if is_950
    else [[width]] + ([whole_row] if experts > 1 else [])
  bias_shapes: "[whole_row]"
  longest_half: 5120  # that is drawn on 950
  row_scale_shape: leading if is_950 else leading + [1]
  quant_shapes: "[[1]] if is_static else [[experts, half]] if is_grouped and is_950 else [[half]]"
  named_quant_shapes: "quant_shapes + ([[experts, half], [experts]] if experts > 1 and not is_950 else [])"
  row_bytes: >-
    sum(one.numel * item_size(one) for one in [weightScaleOptional, biasOptional, quantScaleOptional,
    quantOffsetOptional] if one is not null) + 10 * width * item_size(x)
  column_bytes: 4 * prod(leading) * (1 if activationScaleOptional is null else 2)
rules:
  even-width: {holds: width % 2 == 0, says: the last axis of x is even}
  mode-given: {holds: quantModeOptional is not null, products: [a2], says: quantModeOptional is given}
  only-dynamic: {holds: not is_static, products: [950], says: quantModeOptional is dynamic}
  no-offset:
    holds: quantOffsetOptional is null
    products: [950]
    says: quantOffsetOptional is null
    witness: {quantOffsetOptional: "[half]"}
  offset-fits:
    holds: quantOffsetOptional is null or quantOffsetOptional.shape in named_quant_shapes
    products: [a2]
    says: quantOffsetOptional has a shape that the page names
  one-group:
    holds: experts <= 1
    products: [a2]
    says: there is one group at most, since the page gives the scales no row for each
    witness: {groupIndexOptional: "[group_count + 1]"}
  short-rows:
    holds: half <= 5120
    products: [950]
    says: the last axis of yOut is at most 5,120
    witness: {x: "[2, 10242]"}
  scale-as-on-950:
    holds: scaleOut.shape == leading
    products: [a2]
    says: scaleOut has a number for each row of x, although the page gives it a shape only on 950
  scale-for-each-row:
    holds: scaleOut.shape == leading
    products: [950]
    says: scaleOut has the shape of x without its last axis
  fits-the-buffer:
    holds: 40 * row_bytes + column_bytes < 40 * 196608
    when: experts <= 1
    products: [a2]
    says: the scales, the bias and ten rows of x take less than 192 KB
    witness: {x: "[2, 20000]", groupIndexOptional: "null"}
left_out:
  dynamic-offset:
    when: quantModeOptional == 'dynamic' and quantOffsetOptional is not null
    products: [a2]
    says: an offset in dynamic quantisation, to which the page gives no meaning
compared: [activation-scale-as-listed, one-group]
errors:
  161002: ["*-dtype", x-rank, weightScaleOptional-rank, quantScaleOptional-rank, groupIndexOptional-rank,
           even-width, weight-scale-fits, bias-fits, activation-scale-fits, quant-scale-fits, offset-fits,
           yOut-shape, short-rows, scale-for-each-row, quantModeOptional-choice]
  561002: [fits-the-buffer]
draw:
  x: shape(lead.rank - 1) + [2 * size(1, longest_half if is_950 else 2048 if lead.dtype == INT32 else 4300)]
  groupIndexOptional: "[group_count if is_950 else 1] if group_count > 9 or chance(0.4) else null"
  quantModeOptional: "'dynamic' if is_950 or chance(0.6) else 'static'"
  quantOffsetOptional: "[1] if is_static and chance(0.8) else null"
  scaleOut: leading
independent:
  x: row_axes
  yOut: row_axes
  scaleOut: scale_axes
  activationScaleOptional: scale_axes if is_950 else row_axes
oracle: quantised_swiglu.dequantised(inputs, [activateLeft], is_static, is_static, INT8)
kernel: quantised_swiglu_kernel.dequantised(inputs, [activateLeft], is_static, is_static, INT8)
allows:
  "*-group*": &one-group {says: the scales serve one group, products: [a2]}
  "group*": *one-group
  codes-not-saturated: &dynamic {says: it is only dynamic, products: [950]}
  offset-after-rounding: *dynamic
  axis-past-10-million: {says: the scales of the rows must fit the buffer, products: [a2]}
  two-past-64-beside-a-long-one: {says: there is one group, products: [a2]}
example:
  args:  # without the page's x, which is float32 data in a FLOAT16 tensor
    x: {shape: [2, 32], dtype: FLOAT16}
    weightScaleOptional: null
    activationScaleOptional: null
    biasOptional: null
    quantScaleOptional: {shape: [1], dtype: FLOAT, data: [1]}
    quantOffsetOptional: {shape: [1], dtype: FLOAT, data: [1]}
    groupIndexOptional: null
    activateLeft: false
    quantModeOptional: static
    yOut: {shape: [2, 16], dtype: INT8}
    scaleOut: {shape: [2], dtype: FLOAT}
  result: {}
errata:
  Dequant: >-
    The page has no formula. As for aclnnQuantMatmulV4, an INT32 bias is added before the scales and any other
    after them.
  Quant: >-
    The page has no formula. A dynamic one smooths by quantScaleOptional, as aclnnDynamicQuantV3 does.
    A static one may divide by it or multiply, and then adds the offset.
  groupIndexOptional: The page does not say what it holds. That of V2 does, the number of each group's rows.
  activationScaleOptional.rank: The table says 1, but the notes give it the axes of x, or one fewer.
  biasOptional.rank: The table says 1, but its note gives it a row for each group.
earlier:
  "9.1":
    params:
      quantScaleOptional: {has: {a2: [FLOAT16]}}
      x weightScaleOptional activationScaleOptional biasOptional quantScaleOptional quantOffsetOptional:
        {values: {finite: true}}
    rules:
      not-empty: {holds: x.numel > 0, says: x is not empty}
    let:
      weight_shapes: "[whole_row] if is_950 else [[width]] + ([whole_row] if experts > 1 else [])"
  "9.0":
    # The page lacks the limits of 9.1 on empty and infinite inputs, but promises nothing beyond them.
    params: {biasOptional: {rank: 1}}
    let: {bias_shapes: "[[width]]", longest_half: 5119}
    rules:
      not-at-the-limit:
        holds: half != 5120
        products: [950]
        says: the last axis of yOut is not 5,120, which the constraints allow and its note does not
        witness: {x: "[2, 10240]"}
    allows:
      bias-of-first-group: {says: the bias has one row}
  "8.5":
    params:
      x weightScaleOptional activationScaleOptional biasOptional quantScaleOptional: {strided: true}
      quantOffsetOptional groupIndexOptional yOut scaleOut: {strided: true}
      quantScaleOptional: {has: {950: [FLOAT16]}}
      groupIndexOptional: {has: {950: [INT32]}}
    open: [short-rows, scale-for-each-row]
    dims: {groups: null}
    left_out:
      groups:
        when: >-
          is_grouped
          or any(one is not null and one.rank == 2 for one in [weightScaleOptional, quantScaleOptional])
        products: [950]
        says: groups and their scales, since the notes of this page are for a2 alone
    draw:
      groupIndexOptional: "[1] if not is_950 and (group_count > 9 or chance(0.4)) else null"
    allows:
      "*-group*": &no-groups {says: no call has two groups, products: [950, a2]}
      "group*": *no-groups
