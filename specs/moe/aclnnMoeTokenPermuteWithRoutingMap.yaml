format: 1
op: aclnnMoeTokenPermuteWithRoutingMap
extends: moe_routing_map
page: ops-transformer/moe/moe_token_permute_with_routing_map/docs/aclnnMoeTokenPermuteWithRoutingMap.md
header: aclnn_moe_token_permute_with_routing_map.h
products: [950, a3, a2]
params:
  tokens: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  routingMap:
    in: tensor
    dtypes: [INT8, BOOL]
    rank: 2
    strided: true
    shape: "[token_count, experts]"
    values: {index_below: 2, duplicates: true}
  probsOptional: {in: tensor, optional: true, like: tokens, shape: routingMap.shape}
  numOutTokens: {in: int64}
  dropAndPad: {in: bool}
  permuteTokensOut: {out: tensor, like: tokens, dtype: tokens.dtype, shape: "[rows, hidden]"}
  permuteProbsOutOptional:
    out: tensor
    optional: true
    like: tokens
    rank: 1
    dtype: tokens.dtype if probsOptional is null else probsOptional.dtype
    shape: "[rows]"
  sortedIndicesOut: {out: tensor, dtypes: [INT32], rank: 1, strided: true, shape: "[rows]"}
let:
  token_count: tokens.shape[0]
  hidden: tokens.shape[1]
  experts: routingMap.shape[1]
  is_padded: dropAndPad
  rows: numOutTokens - numOutTokens % max(experts if is_padded else token_count, 1)
rules:
  probs-like-tokens:
    holds: probsOptional.dtype == tokens.dtype or (tokens.dtype == BF16 and probsOptional.dtype == FLOAT)
    when: probsOptional is not null
    says: probsOptional has the dtype of tokens, or is FLOAT beside BF16
  probs-in-pairs:
    holds: (probsOptional is null) == (permuteProbsOutOptional is null)
    says: probsOptional and permuteProbsOutOptional come together
  prob-for-each-route:
    holds: probsOptional.numel == routingMap.numel
    when: probsOptional is not null
    says: probsOptional has as many elements as routingMap
  count-in-range:
    holds: 0 <= numOutTokens <= routingMap.numel
    says: numOutTokens lies between 0 and the elements of routingMap
  k-below-512:
    holds: top_k < 512
    when: not is_padded
    says: without padding, a token has fewer than 512 experts
    witness: {drawn_share: 512, dropAndPad: false}
  few-enough-indices:
    holds: (token_count if is_padded else rows) < 16777215
    says: there are fewer than 16,777,215 tokens with padding, and rows without
    witness: {drawn_tokens: 16777215, drawn_share: 1, drawn_experts: 1, drawn_hidden: 1}
  inner-pointers: {untestable: no argument is known to make an inner pointer null}
errors:
  161002:
    - "*-dtype"
    - "*-rank"
    - probs-like-tokens
    - routingMap-shape
    - prob-for-each-route
    - permuteTokensOut-shape
    - permuteProbsOutOptional-shape
    - sortedIndicesOut-shape
    - count-in-range
  561103: [inner-pointers]
draw:
  tokens: "[drawn_tokens, drawn_hidden]"
  routingMap: "[drawn_tokens, drawn_experts]"
  probsOptional.dtype: drawn_dtype
  numOutTokens: min(drawn_rows + pick([0, 0, 0, 1]), routingMap.numel)
  permuteProbsOutOptional: null if probsOptional is null else [rows]
data: moe_routing_map.telling_routes(['routingMap'], token_count, experts, rows, is_padded)
oracle: moe_routing_map.permute(tokens, routingMap, probsOptional, is_padded, permuteTokensOut)
example:
  args:
    tokens: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    routingMap: {shape: [3, 2], dtype: INT8, data: [1, 1, 1, 1, 1, 1]}
    probsOptional: null
    numOutTokens: 6
    dropAndPad: false
    permuteTokensOut: {shape: [6, 4], dtype: FLOAT}
    permuteProbsOutOptional: null
    sortedIndicesOut: {shape: [6], dtype: INT32}
  result:
    sortedIndicesOut: [0, 3, 1, 4, 2, 5]
errata:
  routingMap: The words want fewer than topK experts for a token. The formulas and the example need exactly topK.
  sortedIndicesOut: >-
    With padding, the formula sorts without a direction and cuts nothing off. The chosen tokens come first, up to the
    capacity. Both sorts are stable, or what is dropped would be left to chance.
earlier:
  "9.1":
    rules:
      inner-pointers: null
      k-at-most-512:
        holds: top_k <= 512
        when: not is_padded
        says: without padding, a token has at most 512 experts
        witness: {drawn_share: 513, dropAndPad: false}
    errors: {561103: [k-at-most-512]}
  "8.5":
    errors:
      561103: null
      561002: [k-at-most-512]
    products: [a3, a2]
