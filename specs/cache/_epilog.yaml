# Rows that are quantised on their way into the slots of a paged cache.
format: 1
extends: aclnn
params:
  cacheRef: {dims: [blocks, block_size, _, row]}
  x: {dims: [tokens, columns], values: {finite: true}}
  slotMapping: {values: {min: -1, max: "cacheRef.shape[0] * cacheRef.shape[1] - 1"}}
let:
  d: x.shape[-1]
rules:
  not-empty: {holds: "min(cacheRef.numel, x.numel, slotMapping.numel) > 0", says: "cacheRef, x and slotMapping are not empty"}
  one-head: {holds: "cacheRef.shape[2] == 1", says: the third axis of cacheRef is 1}
  row-fits: {holds: "cacheRef.shape[3] >= written", says: a row of cacheRef holds what is written, witness: {spare: -2}}
  columns-limit: {holds: d <= 8192, says: "d is at most 8,192", witness: {columns: 8256}}
draw:
  tokens: size()
  block_size: pick([1, 16, 128, size()]) if tokens > 8 else pick([1, 4, 16])
  blocks: ceil_div(tokens, block_size) + pick([0, 1, 1, 2])
  spare: pick([0, 0, 2, 32, 128])
  x: "[tokens, columns]"
  cacheRef: "[blocks, block_size, 1, written + spare]"
  xScale: pick([1.0, 0.5, real(0.1, 8)])
data: cache_epilog.slots(cacheRef, slotMapping)
faults:
  skipped-token-stored: dispatch
  static-scale-ignored: dispatch
  codes-truncated: precision
  maximum-without-abs: precision
  last-block-takes-previous-scale: stale-state
  codes-nibbles-swapped: specialised-path
  mx-exponent-one-high: precision
