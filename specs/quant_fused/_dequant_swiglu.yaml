# Scales the sums of an INT8 product, gates one half by the other, and quantises the result.
# The operator gives the shapes that its page lists for the product, and those that it names at all.
format: 1
extends: aclnn
let:
  inputs: >-
    [x, weightScaleOptional, activationScaleOptional, biasOptional, quantScaleOptional, quantOffsetOptional,
    groupIndexOptional]
  is_static: quantModeOptional != 'dynamic'
  is_grouped: groupIndexOptional is not null
  experts: groupIndexOptional.shape[0] if is_grouped else 1
  width: x.shape[-1]
  half: width // 2
  leading: x.shape[:-1]
  whole_row: "[experts, width] if is_grouped else [width]"
  row_axes: "[] if is_grouped or not halves_rows else other_axes(x, -1)"
  scale_axes: "[one + 1 for one in row_axes]"
rules:
  integers-have-a-scale:
    holds: weightScaleOptional is not null or x.dtype != INT32
    says: an INT32 x comes with weightScaleOptional
  floats-have-no-scales:
    holds: all(one is null for one in [weightScaleOptional, activationScaleOptional, biasOptional])
    when: x.dtype != INT32
    says: only an INT32 x comes with weightScaleOptional, activationScaleOptional or biasOptional
  static-has-a-scale:
    holds: quantScaleOptional is not null or not is_static
    says: static quantisation has quantScaleOptional
  weight-scale-fits:
    holds: weightScaleOptional is null or weightScaleOptional.shape in weight_shapes
    says: weightScaleOptional has the last axis of x, for each group
  bias-fits:
    holds: biasOptional is null or biasOptional.shape in bias_shapes
    says: biasOptional has the last axis of x, for each group
  activation-scale-fits:
    holds: activationScaleOptional is null or activationScaleOptional.shape in [leading, leading + [1]]
    says: activationScaleOptional has a number for each row of x
  activation-scale-as-listed:
    holds: activationScaleOptional is null or activationScaleOptional.shape == row_scale_shape
    says: activationScaleOptional has a last axis of 1 where the page gives it one, and only there
  quant-scale-fits:
    holds: quantScaleOptional is null or quantScaleOptional.shape in named_quant_shapes
    says: quantScaleOptional has a shape that the page names
  some-group:
    holds: experts > 0
    says: there is a group
    witness: {groupIndexOptional: "[0]"}
dims:
  rows: prod(leading)
  columns: width
  groups: experts if is_grouped else null
draw:
  group_count: size(1, 1024)
  weightScaleOptional: pick(weight_shapes) if x.dtype == INT32 else null
  activationScaleOptional: row_scale_shape if x.dtype == INT32 and chance(0.8) else null
  biasOptional: pick(bias_shapes) if x.dtype == INT32 and chance(0.7) else null
  quantScaleOptional: pick(quant_shapes) if is_static or chance(0.7) else null
data: quantised_data.dequantised(inputs, is_static, yOut.dtype)
faults:
  halves-swapped: dispatch
  always-activates-left: dispatch
  second-half-starts-on-a-block: tail
  last-tile-keeps-second-half: tail
  integers-through-float16: precision
  bias-left-out: dispatch
  integer-bias-after-scales: dispatch
  float-bias-before-scales: dispatch
  channels-of-first-tile: buffer-budget
  weight-scale-of-first-group: stale-state
  bias-of-first-group: stale-state
  quant-scale-of-first-group: stale-state
  group-switches-a-row-late: tail
  empty-group-not-counted: degenerate-shape
  groups-read-as-ends: specialised-path
  later-groups-dropped: buffer-budget
  row-scales-restart-in-each-group: specialised-path
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-not-saturated: special-values
  offset-after-rounding: precision
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
allows:
  "nan-*": {says: "the pages give NaN no code, and do not say whether a maximum passes over it"}
  crash-on-one-element: {says: x has an axis of even size}
