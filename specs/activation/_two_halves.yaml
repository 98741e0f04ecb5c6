# A gated unit, which halves `x` along `dim`. Its last axis is drawn in multiples of `aligned_to` bytes.
format: 1
extends: aclnn
params:
  x: {values: {points: gate_points()}}
let:
  halved: replaced(x.shape, dim, x.shape[dim] // 2)
  aligned_to: 1
rules:
  dim-in-range: {holds: "in_range(dim, x.rank)", says: dim is an axis of the input}
  even-axis: {holds: "x.rank > 0 and x.shape[dim] % 2 == 0", says: the input has an even size along dim,
              when: "in_range(dim, x.rank)"}
dims:
  rows: prod(x.shape[:dim])
  columns: prod(x.shape[dim:]) // 2
draw:
  half: shape(max(lead.rank, 1))
  dim: -1 if chance(0.5) else axis(len(half))
  whole: replaced(half, dim, 2 * half[dim])
  step: ceil_div(aligned_to, item_size(lead.dtype))
  x: "replaced(whole, -1, ceil_div(whole[-1], step) * step)"
faults:
  halves-swapped: dispatch
  halved-along-last-axis: specialised-path
  last-tile-keeps-second-half: tail
allows:
  crash-on-one-element: {says: the input has an axis of even size}
