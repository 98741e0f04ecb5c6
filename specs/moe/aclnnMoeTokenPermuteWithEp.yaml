format: 1
op: aclnnMoeTokenPermuteWithEp
extends: aclnn
page: ops-transformer/moe/moe_token_permute_with_ep/docs/aclnnMoeTokenPermuteWithEp.md
header: aclnn_moe_token_permute_with_ep.h
products: [a3, a2]
params:
  tokens: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true, dims: [tokens, hidden]}
  indices: {in: tensor, dtypes: [INT32, INT64], rank: [1, 2], strided: true, values: {index_below: 16777215}}
  probsOptional: {in: tensor, optional: true, like: tokens, rank: [1, 2], dtype: tokens.dtype, shape: indices.shape}
  rangeOptional: {in: int_array, optional: true, length: 2}
  numOutTokens: {in: int64}
  paddedMode: {in: bool}
  permuteTokensOut: {out: tensor, like: tokens, strided: false, dtype: tokens.dtype, shape: "[rows, tokens.shape[1]]"}
  sortedIndicesOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  permuteProbsOut: {out: tensor, like: tokens, rank: 1, strided: false, dtype: tokens.dtype, shape: "[rows]"}
let:
  slots: indices.numel
  top_k: indices.shape[1] if indices.rank == 2 else 1
  kept: max(slots + numOutTokens, 0) if numOutTokens < 0 else min(numOutTokens or slots, slots)
  span: rangeOptional or [0, kept]
  rows: span[1] - span[0]
  has_probs: probsOptional is not null and bool(rangeOptional)
rules:
  indices-for-each-token:
    holds: indices.shape[0] == tokens.shape[0]
    when: not paddedMode
    says: indices has a row for each token
  not-padded: {holds: not paddedMode, says: paddedMode is false}
  few-enough-indices:
    holds: slots < 16777215
    says: indices has fewer than 16,777,215 elements
    witness: {tokens: "[16777215, 1]", indices: "[16777215]"}
  range-within-kept-rows:
    holds: 0 <= span[0] < span[1] <= kept
    when: bool(rangeOptional)
    says: the range is not empty, and lies within the rows that numOutTokens keeps
    witness: {rangeOptional: "[0, slots + 1]"}
  permuteProbsOut-null:
    holds: permuteProbsOut is not null
    when: has_probs
    says: permuteProbsOut is not null, if it is computed
    witness: {rangeOptional: "[0, kept]", probsOptional: indices.shape, permuteProbsOut: "null"}
  unused-output-given:
    holds: permuteProbsOut is not null
    when: not has_probs
    says: permuteProbsOut is given though it stays empty
    witness: {probsOptional: "null", permuteProbsOut: "null"}
errors:
  161002: ["*-dtype", "*-format"]
  561002: [tokens-rank, indices-rank, indices-for-each-token, not-padded]
dims: {k: top_k}
draw:
  # A few million slots fill every level of a sort.
  indices: "[tokens.shape[0]] + ([] if chance(0.15) else [size(1, max(2097152 // max(tokens.shape[0], 1), 1))])"
  numOutTokens: pick([0, 0, 0, slots, slots + 3, between(0, slots), -between(0, max(slots - 1, 0))])
  paddedMode: false
  drawn_start: pick([0, between(0, max(kept - 1, 0))])
  rangeOptional: "[drawn_start, pick([kept, between(drawn_start + 1, kept)])] if kept and chance(0.8) else null"
data: moe_dispatch.telling_experts('indices', indices, 16777215)
oracle: >-
  moe_slots.permute_range(tokens, indices, probsOptional if has_probs else null, 16777215, span[0], permuteTokensOut)
example:
  args:
    tokens: {shape: [3, 4], dtype: BF16, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    indices: {shape: [3, 2], dtype: INT32, data: [1, 2, 3, 1, 2, 3]}
    probsOptional: {shape: [3, 2], dtype: BF16, data: [0.5, 0.3, 0.4, 0.2, 0.5, 0.4]}
    rangeOptional: [1, 5]
    numOutTokens: 6
    paddedMode: false
    permuteTokensOut: {shape: [4, 4], dtype: BF16}
    sortedIndicesOut: {shape: [6], dtype: INT32}
    permuteProbsOut: {shape: [4], dtype: BF16}
  result:
    sortedIndicesOut: [0, 2, 4, 1, 3, 5]
    permuteProbsOut: [0.2001953, 0.3007812, 0.5, 0.4003906]
errata:
  permuteTokensOut: The formula subtracts the end of the range, and that of 8.5 its start, which alone gives a row.
  rangeOptional: Without it the page ignores permuteTokensOut, which MoeTokenPermute computes. It means permuteProbsOut.
  sortedIndicesOut: The page does not call its sort stable. It must be, or what is cut off would be left to chance.
earlier:
  "8.5":
    errors: {561002: null}
    open: ["*-format"]
    rules:
      k-at-most-512:
        holds: top_k <= 512
        says: a token has at most 512 experts
        witness: {indices: "[tokens.shape[0], 513]"}
