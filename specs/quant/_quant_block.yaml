# Finds a scale for each block of rows and columns.
format: 1
extends: aclnn
params:
  x: {dims: [batch..., rows, columns]}
let:
  block: "[rowBlockSize, colBlockSize]"
  rounding: "'round' if yOut.dtype == HIFLOAT8 else 'rint'"
  most: 0
  scale_shape: "x.shape[:-2] + [ceil_div(x.shape[-2], rowBlockSize), ceil_div(x.shape[-1], colBlockSize)]"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  min-scale-not-negative: {holds: minScale >= 0, says: minScale is 0 or more}
  y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
  mode-suits-dtype:
    holds: (roundModeOptional or 'rint') == rounding
    says: roundModeOptional is round for HIFLOAT8, and otherwise rint or null
  block-is-1-by-128: {holds: "block == [1, 128]", products: [a3, a2], says: a block is 1 row of 128 columns}
draw:
  sizes: shape(lead.rank)
  rowBlockSize: pick(row_sizes) if product == '950' else 1
  colBlockSize: pick([64, 128, 128, 192, 256]) if product == '950' else 128
  # A short axis often gains whole blocks.
  gains: "[rowBlockSize * pick([0, 0, 1]), colBlockSize * pick([0, 1, 2])]"
  x: "sizes[:-2] + [n + gain * (0 < n <= 40) for n, gain in zip(sizes[-2:], gains)]"
  minScale: pick([0, 0, 0, 0.0001, 64, 200, 30000])
  roundModeOptional: "'round' if dtype_of('yOut') == HIFLOAT8 else maybe('rint')"
  dstType: dtype_code(dtype_of('yOut'))
data: quant_data.in_blocks(x, block, yOut.dtype, most)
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
allows:
  "nan-*": &not-finite {says: the page does not say whether a maximum passes over what is not finite}
  infinity-as-one: *not-finite
