format: 1
op: aclnnMoeTokenUnpermuteWithEpGrad
extends: moe_slots
page: ops-transformer/moe/moe_token_unpermute_with_ep_grad/docs/aclnnMoeTokenUnpermuteWithEpGrad.md
header: aclnn_moe_token_unpermute_with_ep_grad.h
products: [a3, a2]
params:
  unpermutedTokensGrad: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: slots, unique_over: "[0]", duplicates: false}
    shape: "[slots]"
  permutedTokensOptional:
    in: tensor
    optional: true
    like: unpermutedTokensGrad
    dtype: unpermutedTokensGrad.dtype
    shape: "[slots, hidden]"
  probsOptional: {in: tensor, optional: true, like: unpermutedTokensGrad, shape: "[token_count, top_k]"}
  paddedMode: {in: bool}
  restoreShapeOptional: {in: int_array, optional: true}
  rangeOptional: {in: int_array, optional: true, length: 2}
  topkNum: {in: int64}
  permutedTokensGradOut:
    {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: unpermutedTokensGrad.dtype, shape: "[slots, hidden]"}
  probsGradOut:
    out: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: 2
    dtype: unpermutedTokensGrad.dtype if probsOptional is null else probsOptional.dtype
    shape: "[token_count, top_k]"
lead: unpermutedTokensGrad
let:
  token_count: unpermutedTokensGrad.shape[0]
  hidden: unpermutedTokensGrad.shape[1]
  top_k: 1 if probsOptional is null else probsOptional.shape[1]
  slots: token_count * top_k
rules:
  k-at-most-512: {holds: topkNum <= 512, says: topkNum is at most 512}
  k-fits-probs: {holds: topkNum == top_k, says: "topkNum is the second axis of probsOptional, or 1 without it"}
  range-ascends:
    holds: rangeOptional[0] <= rangeOptional[1]
    when: bool(rangeOptional)
    says: the range does not end before it starts
    witness: {rangeOptional: "[1, 0]"}
  permutedTokensOptional-shape:
    holds: permutedTokensOptional.shape in [[slots, hidden], [span_rows, hidden]]
    when: permutedTokensOptional is not null
    says: permutedTokensOptional has a row for each slot, or for each place in the range
  permutedTokensGradOut-shape:
    holds: permutedTokensGradOut.shape in [[slots, hidden], [span_rows, hidden]]
    says: permutedTokensGradOut has a row for each slot, or for each place in the range
  rows-as-listed:
    holds: all(one is null or one.shape[0] == slots for one in [permutedTokensOptional, permutedTokensGradOut])
    says: there is a row for each slot, although the formula needs only those of the range
    witness:
      rangeOptional: drawn_range
      permutedTokensOptional: "[span_rows, hidden]"
      permutedTokensGradOut: "[span_rows, hidden]"
  probsGradOut-shape:
    holds: probsGradOut.shape == [token_count, top_k]
    when: probsOptional is not null and probsGradOut is not null
    says: probsGradOut has the shape of probsOptional
  unused-output-as-usual:
    holds: probsGradOut.shape == [token_count, 1]
    when: probsOptional is null and probsGradOut is not null
    says: probsGradOut has its shape though it stays empty
    witness: {is_weighted: false, probsGradOut: "[0, 1]"}
  rows-beside-probs:
    holds: permutedTokensOptional is not null
    when: probsOptional is not null
    says: probsOptional comes only with permutedTokensOptional
  probsGradOut-null:
    holds: probsGradOut is not null
    when: probsOptional is not null
    says: probsGradOut is not null, if it is computed
    witness: {is_weighted: true, probsGradOut: "null"}
  unused-output-given:
    holds: probsGradOut is not null
    when: probsOptional is null
    says: probsGradOut is given though it stays empty
    witness: {is_weighted: false, probsGradOut: "null"}
errors:
  161002: ["*-dtype", "*-format"]
  561002: [k-at-most-512, range-ascends, "*-shape"]
compared: [no-shape-to-restore, rows-as-listed]
draw:
  is_weighted: chance(0.8)
  any_k: size(1, 512)
  drawn_k: any_k if is_weighted else 1
  unpermutedTokensGrad: "[drawn_tokens, drawn_hidden]"
  permutedTokensOptional: "[drawn_slots, drawn_hidden]"
  probsOptional: "[drawn_tokens, drawn_k] if is_weighted else null"
  probsOptional.dtype: pick([lead.dtype, lead.dtype, lead.dtype, FLOAT, FLOAT, pick([FLOAT16, BF16])])
  topkNum: drawn_k
oracle: >-
  moe_slots.combine_backward(unpermutedTokensGrad, sortedIndices, permutedTokensOptional, probsOptional, span,
  [0, slots], permutedTokensGradOut)
example:
  args:
    unpermutedTokensGrad: {shape: [1, 2], dtype: FLOAT, data: [1, 1]}
    sortedIndices: {shape: [3], dtype: INT32, data: [0, 1, 2]}
    permutedTokensOptional: {shape: [3, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1]}
    probsOptional: {shape: [1, 3], dtype: FLOAT, data: [1, 1, 1]}
    paddedMode: false
    restoreShapeOptional: null
    rangeOptional: null
    topkNum: 3
    permutedTokensGradOut: {shape: [3, 2], dtype: FLOAT}
    probsGradOut: {shape: [1, 3], dtype: FLOAT}
  result:
    permutedTokensGradOut: [1, 1, 1, 1, 1, 1]
    probsGradOut: [2, 2, 2]
errata:
  permutedTokensGradOut: >-
    The formula with probabilities writes a row without subtracting the start of the range, unlike the other one and
    the reading of rows. With probabilities either passes. Rows that no formula writes have no content.
earlier:
  "8.5":
    open: [unpermutedTokensGrad-format, sortedIndices-format, permutedTokensOptional-format,
      probsOptional-format, permutedTokensGradOut-format, probsGradOut-format]
