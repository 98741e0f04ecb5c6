# Multiplies by a given scale along the axis `along`, and adds an offset.
format: 1
extends: aclnn
params:
  x: {dims: [rows..., columns]}
let:
  code: INT4 if y.dtype == INT32 else y.dtype
rules:
  scale-fits-x:
    holds: >-
      scale.shape[-1 if scale.rank == 1 else along] in [1, x.shape[along]]
      and (scale.rank == 1 or (scale.rank == x.rank and all(n == 1 for n in removed(scale.shape, along))))
    when: scale.rank > 0
    says: scale has one axis or those of x, with one element or one for each place of the quantised axis
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  dst-type-on-product:
    holds: dstType in ([2] if product == '310p' else [2, 3, 29])
    products: [a3, a2, 310p]
    says: dstType is 2, 3 or 29, and 2 on 310p
  int4-in-pairs:
    holds: x.shape[-1] % 2 == 0
    when: y.dtype == INT4
    products: [950, a3, a2]
    says: beside an INT4 y, the last axis of x is even
    witness: {x: "[3, 7]", y.dtype: INT4}
  int32-in-eights:
    holds: x.shape[-1] % 8 == 0
    when: y.dtype == INT32
    products: [950, a3, a2]
    says: beside an INT32 y, the last axis of x is a multiple of 8
    witness: {x: "[3, pick([9, 12, 15])]", y.dtype: INT32}
left_out:
  nz:
    when: x.format == FRACTAL_NZ
    products: [a3, a2]
    says: packing an NZ weight into INT4, whose tiles the page does not describe
draw:
  sizes: shape(lead.rank)
  step: "8 if dtype_of('y') == INT32 else 2 if dtype_of('y') == INT4 else 1"
  x: replaced(sizes, -1, ceil_div(sizes[-1], step) * step)
  channels: "1 if chance(0.25) else x.shape[along]"
  scale: "replaced([1] * x.rank, along, channels) if chance(0.3) else [channels]"
  dstType: dtype_code(dtype_of('y'))
  y: replaced(x.shape, -1, x.shape[-1] // 8) if dtype_of('y') == INT32 else x.shape
data: quant_data.static(x, scale, offset, along, code, 2 if sqrtMode else 1, ['scale', 'offset'])
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-tie-upwards: precision
  codes-ignore-round-mode: dispatch
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  codes-nibbles-swapped: dispatch
  channels-of-first-tile: buffer-budget
  offset-of-first-channel: specialised-path
  offset-after-rounding: precision
  single-scale-not-squared: specialised-path
allows:
  "nan-*": {says: the page gives NaN no code}
  tiles-read-as-rows: {says: "every tensor has the format of x, and an NZ x is left out"}
  codes-nibbles-swapped: {says: it has only INT8, products: [310p]}
