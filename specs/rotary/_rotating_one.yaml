# One tensor and its tables, forward and backward. A spec says under `let` which tensor is `rotated`.
# No argument names the layout, so a call may be meant in any that its shapes fit. TND is BSND with a B of 1.
format: 1
extends: aclnn
params:
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {values: {min: -4, max: 4}}
  sin: {values: {min: -4, max: 4}}
let:
  style: "['half', 'interleave', 'quarter', 'interleave-half'][mode]"
  head_size: rotated.shape[-1]
  own_sizes: "[1] * (4 - rotated.rank) + rotated.shape"
  table_sizes: "[1] * (4 - cos.rank) + cos.shape"
  # The axes of B, N and S in BSND, BNSD and SBND.
  orders: "[[0, 2, 1], [0, 1, 2], [1, 2, 0]][:3 if rotated.rank == 4 else 1]"
  # For each layout that the tables fit: B, N and S, the axis of S, and the tables' B and N.
  layouts: >-
    [[own_sizes[b], own_sizes[n], own_sizes[s], s, table_sizes[b], table_sizes[n]] for b, n, s in orders
     if table_sizes[s] == own_sizes[s] and [table_sizes[b], table_sizes[n]] in
     [[1, 1], [own_sizes[b], 1], [own_sizes[b], own_sizes[n]]][:3 if mode == 0 else 1]]
  short_layouts: "[one for one in layouts if (max(one[:2]) if mode == 0 else prod(one[:2])) < 1000]"
  widest: 1024 if product == '950' else 128 if product == '310p' else 895
  step: 32 if product == '310p' else 4 if mode == 2 else 2
rules:
  mode-of-product:
    holds: mode < (1 if product == '310p' else 2)
    when: mode <= 3
    products: [a3, a2, 310p]
    says: mode is 0 or 1, and on 310p it is 0
  head-size-divides:
    holds: head_size % step == 0
    says: D is even, a multiple of 4 for quarters, and one of 32 on 310p
  head-size-within-limit:
    holds: head_size <= widest
    says: D is below 896; at most 1,024 on 950, and 128 on 310p
    witness: {drawn_size: widest // step * step + step}
  table-broadcasts:
    holds: >-
      cos.shape[-1] == head_size and broadcasts(cos.shape, rotated.shape)
      and broadcast(cos.shape, rotated.shape) == rotated.shape
    says: cos has the same D, and broadcasts to the rotated tensor
  table-has-tokens:
    holds: cos.shape[0] == rotated.shape[0]
    when: rotated.rank == 3
    says: in TND, cos is T1D or TND
  table-fits-a-layout:
    holds: cos.rank == rotated.rank and len(layouts) > 0
    when: mode in [0, 1]
    products: [a3, a2, 310p]
    says: cos has all of S, and 1 for both B and N; in mode 0 it may also have all of B, or of both
  batch-and-heads-below-1000:
    holds: len(short_layouts) > 0
    when: mode in [0, 1] and len(layouts) > 0
    products: [a3, a2, 310p]
    says: B and N are below 1,000, and in mode 1 so is their product
    witness: {batch: 1, heads: 1000, length: 2, s_axis: 1, kept: "[1, 1]", drawn_size: 32}
dims:
  outer: own_sizes[0]
  middle: own_sizes[1]
  inner: own_sizes[2]
  head_size: head_size
draw:
  mode: pick([0, 1, 2, 3] if product == '950' else [0] if product == '310p' else [0, 0, 1])
  drawn_size: step * size(pick([1, 1, 1, 64 // step, 128 // step]), widest // step)
  batch: size(1, null if product == '950' else 999)
  heads: size(1, null if product == '950' else 999)
  length: size()
  s_axis: pick([1, 2, 0])
  kept: pick([[1, 1], [batch, 1], [batch, heads]][:3 if mode == 0 or product == '950' else 1])
  sizes: "([length, heads] if lead.rank == 3 else inserted([batch, heads], s_axis, length)) + [drawn_size]"
  listed: "([length, kept[1]] if lead.rank == 3 else inserted(kept, s_axis, length)) + [drawn_size]"
  cos: >-
    ([pick([1, n]) for n in sizes[:3]] + [drawn_size])[pick([0, 0, 0, 1]):]
    if product == '950' and lead.rank == 4 and chance(0.5) else listed
faults:
  rotary-halves-for-pairs: specialised-path
  rotary-halves-for-quarters: specialised-path
  rotary-pairs-not-gathered: specialised-path
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-table-of-first-batch: specialised-path
  rotary-last-tile-keeps-table: tail
allows:
  single-element: {says: a head holds at least a pair}
  crash-on-one-element: {says: a head holds at least a pair}
  rotary-halves-for-quarters: {says: only 950 has mode 2, products: [a3, a2, 310p]}
  rotary-pairs-not-gathered: {says: only 950 has mode 3, products: [a3, a2, 310p]}
  rotary-halves-for-pairs: {says: 310p has only mode 0, products: [310p]}
  row-one-past-256-bytes column-path copy-above-65535-bytes: {says: "D is even, and at most 1024"}
with:
  x:
    let:
      half_is_aligned: head_size // 2 * item_size(x) % 32 == 0
    rules:
      bnsd-is-long-enough:
        holds: >-
          any(axis != 2 or (b * n <= 8 * s if half_is_aligned else head_size >= 80 or 2 * b * n <= ceil_div(s, 64))
              for b, n, s, axis, _, _ in short_layouts)
        when: mode == 0 and len(short_layouts) > 0
        products: [a3, a2, 310p]
        says: >-
          in BNSD, B * N is at most 8 * S; where half of D is no multiple of 32 bytes, D is instead at least 80, or
          2 * B * N is at most a core's share of S
        witness: {mode: 0, batch: 3, heads: 7, length: 2, s_axis: 2, kept: "[1, 1]", drawn_size: 64}
