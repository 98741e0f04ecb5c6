format: 1
op: aclnnMoeTokenUnpermuteWithEp
extends: moe_slots
page: ops-transformer/moe/moe_token_unpermute_with_ep/docs/aclnnMoeTokenUnpermuteWithEp.md
header: aclnn_moe_token_unpermute_with_ep.h
products: [a3, a2]
params:
  permutedTokens: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: slots, unique_over: "[0]", duplicates: false}
  probsOptional: {in: tensor, optional: true, like: permutedTokens, shape: "[token_count, top_k]"}
  numTopk: {in: int64}
  rangeOptional: {in: int_array, optional: true, length: 2}
  paddedMode: {in: bool}
  restoreShapeOptional: {in: int_array, optional: true}
  out: {out: tensor, like: permutedTokens, dtype: permutedTokens.dtype, shape: "[token_count, hidden]"}
let:
  slots: sortedIndices.numel
  rows: permutedTokens.shape[0]
  hidden: permutedTokens.shape[1]
  top_k: numTopk if rangeOptional else 1 if probsOptional is null else probsOptional.shape[1]
rules:
  k-at-most-512:
    holds: top_k <= 512
    says: a token has at most 512 experts
    witness: {drawn_k: 513}
  rows-fit-range:
    holds: rows in [span_rows, span_rows * top_k] if rangeOptional else rows == slots
    says: there is a row for each place in the range, as in the example, or numTopk of them, as in the table
errors:
  161002: ["*-dtype", "*-format"]
compared: [no-shape-to-restore]
draw:
  permutedTokens: >-
    [span_rows * pick([1, 1, drawn_k if drawn_k <= 8 else 1]) if rangeOptional else drawn_slots, drawn_hidden]
  sortedIndices: "[drawn_slots]"
  probsOptional: "[drawn_tokens, drawn_k] if chance(0.75) else null"
  probsOptional.dtype: pick([lead.dtype, lead.dtype, lead.dtype, FLOAT, FLOAT, pick([FLOAT16, BF16])])
  numTopk: drawn_k
independent: {permutedTokens: 1, out: 1}
oracle: >-
  moe_slots.summed(permutedTokens, sortedIndices, probsOptional, top_k, span, [0, 2134372523 if rangeOptional else
  slots])
example:
  args:
    permutedTokens: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 1, 1, 3, 3, 2, 2]}
    sortedIndices: {shape: [6], dtype: INT32, data: [2, 0, 4, 1, 5, 3]}
    probsOptional: {shape: [3, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1]}
    numTopk: 2
    rangeOptional: [1, 5]
    paddedMode: false
    restoreShapeOptional: null
    out: {shape: [3, 2], dtype: FLOAT}
  result:
    out: [1, 1, 4, 4, 3, 3]
errata:
  out: >-
    The formula slices the indices by place, which would leave too few and point past the example's rows. As on the
    gradient's page, an index outside the range adds nothing, and the others count from its start.
earlier:
  "8.5": {open: [permutedTokens-format, sortedIndices-format, probsOptional-format, out-format]}
