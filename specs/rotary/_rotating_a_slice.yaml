# A slice of each head that is rotated in place. A spec says under `let` which tensor is `rotated`.
format: 1
extends: aclnn
params:
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {values: {min: -4, max: 4}}
  sin: {values: {min: -4, max: 4}}
let:
  head_size: rotated.shape[3]
  span: "[0, head_size] if partialSlice is null else partialSlice"
  width: span[1] - span[0]
  broadcasts_to_heads: all(own in [1, full] for own, full in zip(cos.shape[:3], rotated.shape[:3]))
rules:
  head-size-within-limit:
    holds: head_size <= 1024
    says: D is at most 1,024
    witness: {drawn_size: 1026}
  slice-within-head:
    holds: 0 <= span[0] <= span[1] <= head_size
    says: partialSlice ascends, and lies within D
  slice-is-even:
    holds: width % 2 == 0
    says: the length of the slice is even
    witness: {drawn_size: 16, drawn_width: 7}
  table-has-slice:
    holds: cos.shape[3] == width
    says: the D of cos is the length of the slice
  table-broadcasts:
    holds: broadcasts_to_heads
    says: the B, S and N of cos broadcast to those of the rotated tensor
  table-dtype-pairs:
    holds: cos.dtype in [rotated.dtype, FLOAT]
    says: cos is FLOAT, or has the dtype of the rotated tensor
dims:
  batch: rotated.shape[0]
  length: rotated.shape[1]
  heads: rotated.shape[2]
  head_size: head_size
  width: width
draw:
  cos.dtype: pick([lead.dtype, lead.dtype, FLOAT])
  drawn_size: 2 * size(pick([1, 1, 1, 32, 64]), 512)
  drawn_width: >-
    0 if chance(0.03) else pick([drawn_size, min(drawn_size, 64)] + [2 * between(1, max(drawn_size // 2, 1))] * 2)
  start: pick([0, drawn_size - drawn_width, between(0, drawn_size - drawn_width)])
  partialSlice: "[start, start + drawn_width]"
  sizes: "[size(), size(), size(), drawn_size]"
faults:
  rotary-halves-for-pairs: specialised-path
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-table-of-first-batch: specialised-path
  rotary-last-tile-keeps-table: tail
  rotary-unaligned-end-not-crossed: tail
  rotary-slice-starts-on-a-block: tail
  rotary-rest-of-head-cleared: tail
  rotary-tables-in-dtype-of-x: precision
allows:
  single-element crash-on-one-element: {says: a head holds at least a pair}
  row-one-past-256-bytes column-path copy-above-65535-bytes: {says: "the slice is even, and D at most 1024"}
