format: 1
op: aclnnMoeInitRoutingV2Grad
extends: moe_slots
page: ops-transformer/moe/moe_init_routing_v2_grad/docs/aclnnMoeInitRoutingV2Grad.md
header: aclnn_moe_init_routing_v2_grad.h
products: [950, a3, a2]
params:
  gradExpandedX: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], strided: true}
  expandedRowIdx:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: "limits[1]", min: "limits[0]", unique_over: "[0]", duplicates: is_padded}
  topK: {in: int64}
  dropPadMode: {in: int64, choices: [0, 1]}
  activeNum: {in: int64}
  out:
    {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: gradExpandedX.dtype, shape: "[token_count, hidden]"}
let:
  slots: expandedRowIdx.numel
  hidden: gradExpandedX.shape[-1]
  top_k: topK
  rows: prod(gradExpandedX.shape[:-1])
  is_padded: dropPadMode == 1
  limits: "[-1, rows] if is_padded else [0, slots]"
rules:
  k-positive: {holds: topK > 0, says: topK is positive}
  active-not-negative: {holds: activeNum >= 0, says: activeNum is not negative}
  padded-in-three-axes:
    {holds: gradExpandedX.rank == 3, when: is_padded, says: "with padding, gradExpandedX has three axes"}
  dropless-in-two-axes:
    holds: gradExpandedX.rank != 3
    when: dropPadMode == 0
    says: without padding, gradExpandedX has two axes
  rows-fit-mode:
    holds: gradExpandedX.shape[0] == (activeNum or expandedRowIdx.shape[0])
    when: dropPadMode == 0 and activeNum >= 0
    says: without padding, gradExpandedX has activeNum rows, or one for each slot if that is 0
  out-shape:
    holds: out.shape[0] == expandedRowIdx.shape[0] // topK and out.shape[-1] == hidden
    when: topK > 0
    says: out has a row for each token, as long as those of gradExpandedX
  not-empty: {holds: gradExpandedX.numel > 0, says: gradExpandedX is not empty}
errors:
  161002: ["*-dtype"]
  561103: &mismatches
    - dropPadMode-choice
    - k-positive
    - active-not-negative
    - gradExpandedX-rank
    - padded-in-three-axes
    - rows-fit-mode
    - out-shape
draw:
  drawn_k: size(1, 1024)
  drawn_experts: pick([1, 2, 8, 64])
  activeNum: pick([0, 0, drawn_slots, between(ceil_div(drawn_slots, 2), drawn_slots)])
  gradExpandedX: >-
    [drawn_experts, ceil_div(drawn_slots * pick([1, 2, 2, 3]), 2 * drawn_experts), drawn_hidden] if is_padded
    else [activeNum or drawn_slots, drawn_hidden]
  expandedRowIdx: "[drawn_slots]"
  topK: drawn_k
data: moe_slots.padded_places(expandedRowIdx, rows if is_padded else null)
independent: {gradExpandedX: -1, out: 1}
oracle: moe_slots.summed(gradExpandedX, expandedRowIdx, null, topK, [0, rows], limits)
example:
  args:
    gradExpandedX: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.1, 0.3, 0.3, 0.2, 0.2, 0.4, 0.4]}
    expandedRowIdx: {shape: [4], dtype: INT32, data: [2, 0, 1, 3]}
    topK: 2
    dropPadMode: 0
    activeNum: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result:
    out: [0.3, 0.3, 0.7, 0.7]
errata:
  out: The formula has no place for -1, or for an index past activeNum. Such a slot was dropped, and adds nothing.
earlier:
  "9.0": {errors: {561103: null, 561002: *mismatches}}
