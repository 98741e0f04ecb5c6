format: 1
op: aclnnMoeFinalizeRoutingV2Grad
extends: moe_slots
page: ops-transformer/moe/moe_finalize_routing_v2_grad/docs/aclnnMoeFinalizeRoutingV2Grad.md
header: aclnn_moe_finalize_routing_v2_grad.h
products: [950, a3, a2]
params:
  gradY: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  expandedRowIdx:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: "limits[1]", min: "limits[0]", unique_over: "[0]", duplicates: is_padded}
    shape: "[slots]"
  expandedXOptional: {in: tensor, optional: true, like: gradY, rank: [2, 3], dtype: gradY.dtype, shape: expanded_shape}
  scalesOptional: {in: tensor, optional: true, like: gradY, shape: "[token_count, top_k]"}
  expertIdxOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 2
    strided: true
    shape: "[token_count, top_k]"
    values: {index_below: "8 if biasOptional is null else biasOptional.shape[0]"}
  biasOptional: {in: tensor, optional: true, like: gradY, dtype: gradY.dtype, shape: "[biasOptional.shape[0], hidden]"}
  dropPadMode: {in: int64, choices: [0, 1]}
  activeNum: {in: int64}
  expertNum: {in: int64}
  expertCapacity: {in: int64}
  gradExpandedXOut:
    {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], dtype: gradY.dtype, shape: expanded_shape}
  gradScalesOut:
    out: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: 2
    dtype: gradY.dtype if scalesOptional is null else scalesOptional.dtype
    shape: "[token_count, top_k]"
let:
  token_count: gradY.shape[0]
  hidden: gradY.shape[1]
  top_k: 1 if scalesOptional is null else scalesOptional.shape[1]
  slots: token_count * top_k
  is_padded: dropPadMode == 1
  rows: expertNum * expertCapacity if is_padded else activeNum if 0 < activeNum < slots else slots
  expanded_shape: "[expertNum, expertCapacity, hidden] if is_padded else [rows, hidden]"
  limits: "[-1, rows] if is_padded else [0, slots]"
rules:
  rows-beside-scales:
    holds: expandedXOptional is not null
    when: scalesOptional is not null
    says: scalesOptional comes only with expandedXOptional
  bias-has-experts:
    holds: expertIdxOptional is not null
    when: biasOptional is not null
    says: biasOptional comes only with expertIdxOptional
  bias-beside-scales:
    holds: scalesOptional is not null
    when: biasOptional is not null or expertIdxOptional is not null
    says: the bias and its experts come with scalesOptional, without which no formula has them
    witness: {is_weighted: false, expertIdxOptional: "[drawn_tokens, 1]"}
  has-capacity:
    holds: expertNum > 0 and expertCapacity > 0
    when: is_padded
    says: with padding, expertNum and expertCapacity are positive
  weighted-shapes:
    holds: >-
      gradScalesOut.shape == scalesOptional.shape
      and (expandedXOptional is null or expandedXOptional.shape == expanded_shape)
    when: scalesOptional is not null
    says: beside scalesOptional, which makes them count, expandedXOptional and gradScalesOut have their shapes
  weighted-bias-fits:
    holds: >-
      expertIdxOptional is not null and expertIdxOptional.shape == scalesOptional.shape
      and biasOptional.shape == [expertNum if is_padded else max(biasOptional.shape[0], 1), hidden]
    when: scalesOptional is not null and biasOptional is not null
    says: a bias that counts has a row for each expert, and an expert for each slot
  scales-like-gradient:
    holds: scalesOptional.dtype == gradY.dtype
    when: scalesOptional is not null
    products: [a3, a2]
    says: scalesOptional has the dtype of gradY
errors:
  161002: ["*-dtype", "*-format", scales-like-gradient]
  561103: &mismatches
    - expandedRowIdx-shape
    - scalesOptional-shape
    - gradY-rank
    - weighted-shapes
    - gradExpandedXOut-shape
    - dropPadMode-choice
    - rows-beside-scales
    - weighted-bias-fits
    - has-capacity
compared: [bias-beside-scales]
draw:
  is_weighted: chance(0.8)
  any_k: size(1, 1024)
  drawn_k: any_k if is_weighted else 1
  drawn_experts: pick([1, 2, 8, 64])
  gradY: "[drawn_tokens, drawn_hidden]"
  expandedXOptional: expanded_shape if is_weighted or chance(0.3) else null
  scalesOptional: "[drawn_tokens, drawn_k] if is_weighted else null"
  scalesOptional.dtype: pick([lead.dtype, FLOAT, pick([FLOAT16, BF16])]) if product == '950' else lead.dtype
  expertIdxOptional: "[drawn_tokens, drawn_k] if biasOptional is not null or (is_weighted and chance(0.3)) else null"
  biasOptional: maybe([drawn_experts, drawn_hidden]) if is_weighted else null
  activeNum: pick([0, 0, drawn_slots + 3, between(ceil_div(drawn_slots, 2), drawn_slots)])
  expertNum: drawn_experts if is_padded else pick([0, drawn_experts])
  expertCapacity: ceil_div(drawn_slots * pick([1, 2, 2, 3]), 2 * drawn_experts) if is_padded else pick([0, 1])
data: moe_slots.padded_places(expandedRowIdx, rows if is_padded else null)
oracle: >-
  moe_slots.combine_backward(gradY, expandedRowIdx, expandedXOptional, scalesOptional, [0, rows], limits,
  gradExpandedXOut, biasOptional, expertIdxOptional)
example:
  args:
    gradY: {shape: [2, 2], dtype: FLOAT, data: [0.3816, 0.3939, 0.8474, 0.1652]}
    expandedRowIdx: {shape: [4], dtype: INT32, data: [1, 3, 0, 2]}
    expandedXOptional:
      {shape: [4, 2], dtype: FLOAT, data: [0.6049, 0.3315, 0.4954, 0.3284, 0.706, 0.4359, 0.6514, 0.9476]}
    scalesOptional: {shape: [2, 2], dtype: FLOAT, data: [0.4708, 0.0656, 0.9652, 0.9512]}
    expertIdxOptional: {shape: [2, 2], dtype: INT32, data: [0, 1, 0, 1]}
    biasOptional: {shape: [2, 2], dtype: FLOAT, data: [0.6452, 0.1981, 0.4159, 0.9575]}
    dropPadMode: 0
    activeNum: 0
    expertNum: 0
    expertCapacity: 0
    gradExpandedXOut: {shape: [4, 2], dtype: FLOAT}
    gradScalesOut: {shape: [2, 2], dtype: FLOAT}
  result:
    gradExpandedXOut: [0.8179105, 0.159451, 0.1796573, 0.1854481, 0.8060469, 0.1571382, 0.02503296, 0.02583984]
    gradScalesOut: [0.6426413, 1.157701, 1.146825, 1.180888]
errata:
  gradExpandedXOut: The formula writes only the rows that have a slot. The gradient of a row of padding is 0.
  gradScalesOut: The formula has no place for a dropped slot. Its row is 0, and its bias may or may not count.
earlier:
  "9.0": {errors: {561103: null, 561002: *mismatches}}
