format: 1
op: aclnnMoeTokenPermuteWithEpGrad
extends: moe_slots
page: ops-transformer/moe/moe_token_permute_with_ep_grad/docs/aclnnMoeTokenPermuteWithEpGrad.md
header: aclnn_moe_token_permute_with_ep_grad.h
products: [a3, a2]
params:
  permutedTokensOutputGrad: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: slots, unique_over: "[0]", duplicates: false}
  permutedProbsOutputGradOptional:
    in: tensor
    optional: true
    like: permutedTokensOutputGrad
    rank: 1
    dtype: permutedTokensOutputGrad.dtype
    shape: "[rows]"
  numTopk: {in: int64}
  rangeOptional: {in: int_array, optional: true, length: 2}
  paddedMode: {in: bool}
  tokenGradOut:
    {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: permutedTokensOutputGrad.dtype,
     shape: "[token_count, hidden]"}
  probsGradOut:
    {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: permutedTokensOutputGrad.dtype,
     shape: "[token_count, top_k]"}
let:
  slots: sortedIndices.numel
  rows: permutedTokensOutputGrad.shape[0]
  hidden: permutedTokensOutputGrad.shape[1]
  top_k: numTopk
  has_probs: permutedProbsOutputGradOptional is not null and bool(rangeOptional)
rules:
  k-at-most-512:
    holds: top_k <= 512
    says: a token has at most 512 experts
    witness: {drawn_k: 513}
  rows-fit-range:
    holds: rows in [span_rows, span_rows * top_k] if rangeOptional else rows == slots
    says: there is a row for each place in the range, or numTopk of them
  rows-as-listed:
    holds: rows == span_rows * top_k
    when: bool(rangeOptional)
    says: there are numTopk rows for each place in the range, although the forward call gives one
    witness: {rangeOptional: drawn_range, permutedTokensOutputGrad: "[span_rows, drawn_hidden]"}
  probsGradOut-null:
    holds: probsGradOut is not null
    when: has_probs
    says: probsGradOut is not null, if it is computed
    witness: {rangeOptional: drawn_range, permutedProbsOutputGradOptional: "[rows]", probsGradOut: "null"}
  unused-output-given:
    holds: probsGradOut is not null
    when: not has_probs
    says: probsGradOut is given though it stays empty
    witness: {permutedProbsOutputGradOptional: "null", probsGradOut: "null"}
errors:
  161002: ["*-dtype", "*-format"]
compared: [rows-as-listed]
draw:
  permutedTokensOutputGrad: "[span_rows * drawn_k if rangeOptional else drawn_slots, drawn_hidden]"
  sortedIndices: "[drawn_slots]"
  numTopk: drawn_k
oracle: >-
  moe_slots.permute_range_backward(permutedTokensOutputGrad, sortedIndices,
  permutedProbsOutputGradOptional if has_probs else null, numTopk, span)
example:
  args:
    permutedTokensOutputGrad: {shape: [8, 2], dtype: FLOAT, data: [2, 2, 1, 1, 3, 3, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0]}
    sortedIndices: {shape: [6], dtype: INT32, data: [2, 0, 4, 1, 5, 3]}
    permutedProbsOutputGradOptional: {shape: [8], dtype: FLOAT, data: [0.2, 0.5, 0.4, 0.4, 0, 0, 0, 0]}
    numTopk: 2
    rangeOptional: [1, 5]
    paddedMode: false
    tokenGradOut: {shape: [3, 2], dtype: FLOAT}
    probsGradOut: {shape: [3, 2], dtype: FLOAT}
  result:
    tokenGradOut: [1, 1, 4, 4, 3, 3]
    probsGradOut: [0.5, 0, 0.4, 0.2, 0, 0.4]
errata:
  example: The page gives data for four of its eight rows. The others are not read.
  probsGradOut: >-
    The page has no formula. As the gradient of the forward call, it is gathered as the rows are, with 0 outside the
    range.
