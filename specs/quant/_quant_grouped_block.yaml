# Finds a scale for each block of rows and columns, where each group of rows starts a block.
format: 1
extends: aclnn
params:
  x: {dims: [batch..., rows, columns]}
  groupList: {dims: [groups]}
let:
  block: "[rowBlockSize, colBlockSize]"
  rounding: roundModeOptional or 'rint'
  modes: "['round', 'hybrid'] if dstType == 34 else ['rint']"
  most: 0
  scale_shape: >-
    x.shape[:-2] + [x.shape[-2] // rowBlockSize + groupList.numel, ceil_div(x.shape[-1], colBlockSize)]
rules:
  empty-together:
    holds: (x.numel == 0) == (prod(scale_shape) == 0)
    says: yOut and scaleOut are empty only together
    witness: {x: "[0, 8]"}
  some-group: {holds: groupList.numel > 0, says: groupList is not empty, witness: {groupList: "[0]"}}
  min-scale-not-negative: {holds: minScale >= 0, says: minScale is 0 or more}
  y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
  mode-suits-dst-type:
    holds: rounding in modes
    says: "roundModeOptional is round or hybrid for HIFLOAT8, and otherwise rint or null"
draw:
  sizes: shape(lead.rank)
  rowBlockSize: pick([1, 1, 128, 128, 256, 512])
  # A short axis often gains whole blocks.
  gains: "[rowBlockSize * pick([0, 1, 2]), colBlockSize * pick([0, 0, 1]) * (rowBlockSize < 256)]"
  x: "sizes[:-2] + [n + gain * (0 < n <= 40) for n, gain in zip(sizes[-2:], gains)]"
  groupList: "[size(1, 256)]"
  minScale: pick([0, 0, 0, 0.0001, 64, 200, 30000])
  dstType: dtype_code(dtype_of('yOut'))
  roundModeOptional: pick(modes) if dstType == 34 else maybe('rint')
data: quant_groups.blocks_data(x, groupList, 'groupList', block, yOut.dtype, most)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-tie-the-other-way: precision
  codes-not-saturated: special-values
  maximum-without-abs: special-values
  short-block-keeps-stale-values: tail
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
  scale-limit-ignored: dispatch
  group-switches-a-row-late: tail
  empty-group-not-counted: degenerate-shape
allows:
  "nan-* infinity-as-one": {says: the page does not say whether a maximum passes over what is not finite}
