# The versions of MoeInitRouting.
format: 1
extends: aclnn
params:
  x: {dims: [tokens, hidden]}
let:
  tokens: x.shape[0]
  hidden: x.shape[1]
  slots: expertIdx.numel
  is_padded: dropPadMode == 1
  capacity: expertCapacity if is_padded else null
  kept: expertNum * expertCapacity if is_padded else min(activeNum, slots) if activeNum > 0 else slots
  expanded_shape: "[expertNum, expertCapacity, hidden] if is_padded else [kept, hidden]"
rules:
  experts-for-each-token: {holds: "expertIdx.shape[0] == tokens", says: expertIdx has a row for each token}
  active-not-negative: {holds: activeNum >= 0, says: activeNum is not negative}
dims:
  k: expertIdx.shape[1] if expertIdx.rank == 2 else 1
  experts: expertNum
draw:
  # A few million slots fill every level of a sort, and further elements tell more in a token's length.
  drawn_tokens: size(1, 2097152)
  own_k: size(1, min(2097152 // max(drawn_tokens, 1), 1024))
  own_experts: size(1, most_experts)
  # One expert sorts nothing, so a call that aims at other sizes mostly has as many as a model, and its k.
  drawn_k: "[own_k, pick([1, 2, 4, 8])][own_k == 1 and drawn_tokens <= 65536]"
  drawn_experts: "[own_experts, pick([1, 8, 8, 64, 128, 256])][own_experts == 1]"
  # Around an even share, so that some experts drop tokens and others are padded.
  drawn_capacity: >-
    max(1, min(tokens, pick([1, between(1, 8), ceil_div(slots, 2 * expertNum), ceil_div(slots, expertNum),
                             ceil_div(slots, expertNum), ceil_div(slots, expertNum) + 1])))
  drawn_active: pick([0, 0, slots, slots, slots + 3, between(0, slots)])
faults:
  unstable-sort: special-values
  unstable-merge-of-runs: buffer-budget
  experts-sorted-as-16-bit-floats: precision
  gather-and-scatter-indices-swapped: dispatch
  token-of-a-slot-by-columns: specialised-path
  indices-past-the-kept-rows-dropped: specialised-path
  last-tile-of-a-long-row-lost: tail
  capacity-one-short: tail
  capacity-one-over: tail
  capacity-restarts-in-each-run: buffer-budget
  empty-expert-gets-no-rows: degenerate-shape
  dropped-slot-points-at-row-zero: specialised-path
  padding-not-cleared: stale-state
  counts-after-the-capacity: specialised-path
  counts-in-16-bit-floats: precision
  empty-expert-skipped-in-the-counts: degenerate-shape
  cumulative-counts-exclusive: specialised-path
  cumulative-count-of-an-empty-expert-zero: degenerate-shape
