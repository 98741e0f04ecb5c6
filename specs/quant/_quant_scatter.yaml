# Quantises along the last axis, and writes into a cache along `axis`.
format: 1
extends: aclnn
params:
  quantScales: {values: {nonzero: true}}
  selfRef: {dims: [batch, rows..., columns]}
let:
  scale_dtypes: "[BF16, BF16] if updates.dtype == BF16 else [FLOAT, INT32]"
  inner_axes: "[one for one in range(1, selfRef.rank) if one != axis % selfRef.rank]"
rules:
  dtypes-go-together:
    holds: >-
      quantScales.dtype == scale_dtypes[0] and (quantZeroPoints is null or quantZeroPoints.dtype ==
      scale_dtypes[1])
    says: "scales and zero points are BF16 beside BF16 updates, and otherwise FLOAT and INT32"
  ranks-agree: {holds: updates.rank == selfRef.rank, says: updates has as many axes as selfRef}
  index-for-each-batch:
    holds: "indices.shape[0] == updates.shape[0] <= selfRef.shape[0]"
    says: "indices has the first axis of updates, which is at most that of selfRef"
  updates-fit:
    holds: >-
      updates.shape[axis] <= selfRef.shape[axis] and all(updates.shape[one] == selfRef.shape[one] for one in
      inner_axes)
    says: "updates is at most as long as selfRef along axis, and has its other inner axes"
  scale-for-each-column:
    holds: "quantScales.numel == updates.shape[-1]"
    says: quantScales has an element for each column
  zero-point-for-each-column:
    holds: "quantZeroPoints is null or quantZeroPoints.numel == updates.shape[-1]"
    says: quantZeroPoints has an element for each column
  quant-axis-is-last: {holds: "quantAxis in [-1, updates.rank - 1]", says: quantAxis is the last axis}
dims:
  updated: updates.shape[axis]
draw:
  sizes: shape(lead.rank)
  selfRef: replaced(sizes, -1, ceil_div(sizes[-1], step) * step)
  count: selfRef.shape[0] if chance(0.7) else between(1, selfRef.shape[0])
  length: pick([1, between(1, selfRef.shape[axis])]) if selfRef.shape[axis] else 0
  updates: replaced(replaced(selfRef.shape, 0, count), axis, length)
  indices: "[count, 2] if takes_pairs and chance(0.4) else [count]"
  quantScales: "[1] * (scale_rank - 1) + selfRef.shape[-1:]"
  quantScales.dtype: scale_dtypes[0]
  quantZeroPoints: quantScales.shape if needs_zero_points or chance(0.7) else null
  quantZeroPoints.dtype: scale_dtypes[1]
  quantAxis: pick([-1, selfRef.rank - 1])
data: quant_scatter.data(selfRef, indices, updates, quantScales, quantZeroPoints, axis)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-tie-upwards: precision
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  channels-of-first-tile: buffer-budget
  offset-of-first-channel: specialised-path
  offset-after-rounding: precision
  place-of-first-batch: stale-state
  only-first-row-written: specialised-path
allows:
  "nan-*": {says: the page gives NaN no code}
