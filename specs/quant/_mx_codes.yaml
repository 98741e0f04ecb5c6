# Ends in MX quantisation of values of the shape `grid`. `codes` lists the outputs of codes.
format: 1
extends: aclnn
let:
  wanted: dstType
  mode: roundModeOptional
  is_fp4: wanted in [40, 41]
  rounding: mode or 'rint'
  modes: "['rint', 'floor', 'round'] if is_fp4 else ['rint']"
  algorithms: "[0] if is_fp4 else [0, 1]"
  groups: "null"
  by_rows: "grid[:-1] + [ceil_div(grid[-1], 64), 2]"
  by_columns: >-
    grid[:-2] + [ceil_div(grid[-2], 64) if groups is null else grid[-2] // 64 + groups.numel, grid[-1], 2]
  # A short axis often gains whole blocks.
  gains: "[0, 0, 32, 64, 96]"
rules:
  codes-have-dst-type:
    holds: all(wanted == dtype_code(one) for one in codes)
    says: the codes have the dtype that the call names
  product-has-it: {untestable: every call is open on a product that lacks the operator}
draw:
  sizes: shape(lead.rank)
  grown: "sizes[:-2] + [n + pick(gains) * (0 < n <= 40) for n in sizes[-2:]]"
  drawn: replaced(grown, -1, grown[-1] + grown[-1] % 2 * is_fp4)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  maximum-without-abs: special-values
  short-block-keeps-stale-values: tail
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  mx-padded-with-one: tail
allows:
  "nan-* infinity-as-one": {says: the page has no scale for a block that is not finite}
with:
  y2Out:
    faults:
      second-codes-copy-the-first: dispatch
      mx-scales-not-interleaved: specialised-path
      mx-algorithm-ignored: dispatch
      second-axis-ignores-algorithm: dispatch
  groupIndex:
    let:
      groups: groupIndex
    rules:
      some-group: {holds: groupIndex.numel > 0, says: groupIndex is not empty, witness: {groupIndex: "[0]"}}
    dims:
      groups: groupIndex.numel
    draw:
      groupIndex: "[size(1, 256)]"
    faults:
      group-switches-a-row-late: tail
      empty-group-not-counted: degenerate-shape
