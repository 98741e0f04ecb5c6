# Gates one half of each row by the other, scales it by its group's row of a table, and quantises it.
format: 1
extends: aclnn
params:
  x: {dims: [rows..., columns]}
let:
  inputs: "[x, smoothScalesOptional, offsetsOptional, groupIndexOptional]"
  is_static: quantModeOptional == 'static'
  is_grouped: groupIndexOptional is not null
  experts: groupIndexOptional.numel if is_grouped else 1
  half: x.shape[-1] // 2
  rows: prod(x.shape[:-1])
  table_shapes: "[[experts, half], [experts]]"
  row_axes: "[] if is_grouped else other_axes(x, -1)"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  halves-are-equal: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x is even, witness: {x: "[4, 33]"}}
  short-rows:
    holds: "x.shape[-1] <= 8192"
    says: "the last axis of x is at most 8,192"
    witness: {x: "[2, 8196]"}
  smoothing-given: {holds: smoothScalesOptional is not null, says: smoothScalesOptional is given}
  smoothing-for-each-group:
    holds: smoothScalesOptional is null or smoothScalesOptional.shape in table_shapes
    says: smoothScalesOptional has a number or a row for each group
  offsets-if-static:
    holds: (offsetsOptional is not null) == is_static
    says: "offsetsOptional is given in the static mode, and only there"
  offsets-as-smoothing:
    holds: offsetsOptional is null or offsetsOptional.shape == smoothScalesOptional.shape
    says: offsetsOptional has the shape of smoothScalesOptional
  groups-in-range:
    holds: 1 <= experts <= rows
    says: "there is a group, and no more groups than rows"
    witness: {x: "[2, 32]", groupIndexOptional: "pick([[0], [3]])"}
dims:
  groups: experts
draw:
  step: 4 if dtype_of('yOut') == INT4 else 2
  outer: shape(lead.rank - 1)
  count: size(1, 1024)
  # Many groups bring their rows along.
  least: ceil_div(count, prod(outer[:-1])) if count > 16 else 0
  x: replaced(outer, -1, max(outer[-1], least)) + [ceil_div(size(2, 8192), step) * step]
  group_list: "[min(count, rows)]"
  smoothScalesOptional: table_shapes[1 if chance(0.3) else 0]
  offsetsOptional: smoothScalesOptional.shape if is_static else null
data: quantised_data.smoothed_swiglu(inputs, is_static, counts, yOut.dtype)
faults:
  halves-swapped: dispatch
  always-activates-left: dispatch
  second-half-starts-on-a-block: tail
  last-tile-keeps-second-half: tail
  channels-of-first-tile: buffer-budget
  quant-scale-of-first-group: stale-state
  offset-of-first-group: stale-state
  group-switches-a-row-late: tail
  empty-group-not-counted: degenerate-shape
  later-groups-dropped: buffer-budget
  scale-not-inverted: dispatch
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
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
