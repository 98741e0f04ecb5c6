format: 1
op: aclnnMoeTokenUnpermuteWithRoutingMap
extends: moe_routing_map
page: ops-transformer/moe/moe_token_unpermute_with_routing_map/docs/aclnnMoeTokenUnpermuteWithRoutingMap.md
header: aclnn_moe_token_unpermute_with_routing_map.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  permutedTokens: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    shape: "[rows]"
    values:
      {index_below: token_count if is_padded else rows, min: -1 if may_skip and not is_padded else 0, duplicates: true}
  routingMapOptional:
    in: tensor
    optional: true
    dtypes: [INT8, BOOL]
    rank: 2
    strided: true
    shape: "[token_count, experts]"
    values: {index_below: 2, duplicates: true}
  probsOptional: {in: tensor, optional: true, like: permutedTokens, shape: "[token_count, experts]"}
  paddedMode: {in: bool}
  restoreShapeOptional: {in: int_array, optional: true, length: 2}
  unpermutedTokens: {out: tensor, like: permutedTokens, dtype: permutedTokens.dtype, shape: "[token_count, hidden]"}
  outIndex: &indices {out: tensor, dtypes: [INT32], rank: 1, strided: true, shape: "[rows]"}
  permuteTokenId: *indices
  permuteProbs:
    out: tensor
    like: permutedTokens
    rank: 1
    dtype: permutedTokens.dtype if probsOptional is null else probsOptional.dtype
    shape: "[0 if probsOptional is null else rows]"  # without probabilities, no formula gives it an element
let:
  token_count: restoreShapeOptional[0] if restoreShapeOptional else unpermutedTokens.shape[0]
  # Without probabilities nothing tells the experts, and any row may have its own.
  experts: rows if probsOptional is null else probsOptional.shape[1]
  rows: permutedTokens.shape[0]
  hidden: permutedTokens.shape[1]
  is_padded: paddedMode
  may_skip: true
rules:
  probs-like-tokens:
    holds: >-
      probsOptional.dtype == permutedTokens.dtype or (permutedTokens.dtype == BF16 and probsOptional.dtype == FLOAT)
    when: probsOptional is not null
    says: probsOptional has the dtype of permutedTokens, or is FLOAT beside BF16
  probs-in-pairs:
    holds: (probsOptional is null) == (routingMapOptional is null)
    says: probsOptional and routingMapOptional come together
  probs-in-a-matrix:
    holds: probsOptional.rank == 2 and probsOptional.shape[0] == token_count
    when: probsOptional is not null
    says: probsOptional has a row for each token
  restored-shape-given:
    holds: bool(restoreShapeOptional) and restoreShapeOptional[1] == hidden
    says: restoreShapeOptional is the shape of unpermutedTokens
  padded-k-at-most-512:
    holds: top_k <= 512
    when: is_padded
    says: with padding too, there are at most 512 rows for a token, if topK_num counts there
    witness: {drawn_share: 1, drawn_tokens: 1, drawn_experts: 513, paddedMode: true}
  permuteProbs-null:
    holds: permuteProbs is not null
    when: probsOptional is not null
    says: permuteProbs is not null, if it is computed
    witness: {is_weighted: true, permuteProbs: "null"}
  permuteProbs-dtype:
    holds: permuteProbs.dtype in [FLOAT16, BF16, FLOAT]
    when: probsOptional is not null
    says: permuteProbs is FLOAT16, BF16 or FLOAT, if it is computed
  unused-output-given:
    holds: permuteProbs is not null
    when: probsOptional is null
    says: permuteProbs is given though it stays empty
    witness: {is_weighted: false, permuteProbs: "null"}
  k-at-most-512:
    holds: top_k <= 512
    when: not is_padded
    says: without padding, a token has at most 512 experts
    witness: {drawn_share: 513, paddedMode: false}
  k-within-experts:
    holds: top_k <= experts
    when: not is_padded and probsOptional is not null
    says: without padding, a token has no more slots than there are experts
    witness: {drawn_share: 3, drawn_experts: 2, paddedMode: false, is_weighted: true}
  capacity-within-tokens:
    holds: capacity <= token_count
    when: is_padded and probsOptional is not null
    says: with padding, an expert has no more rows than there are tokens
    witness: {drawn_share: 3, drawn_tokens: 2, paddedMode: true, is_weighted: true}
errors:
  161002:
    - permutedTokens-dtype
    - sortedIndices-dtype
    - probsOptional-dtype
    - unpermutedTokens-dtype
    - outIndex-dtype
    - permuteTokenId-dtype
    - permuteProbs-dtype
    - probs-like-tokens
    - permutedTokens-rank
    - sortedIndices-rank
    - sortedIndices-shape
    - unpermutedTokens-shape
    - probs-in-a-matrix
    - outIndex-shape
    - permuteTokenId-shape
  561103: [k-at-most-512, probsOptional-rank, probsOptional-shape]
draw:
  is_weighted: chance(0.7)
  drawn_experts: max(size(1, 512), 1 if is_padded else drawn_share + pick([0, 1, 5]))
  permutedTokens: "[drawn_rows, drawn_hidden]"
  routingMapOptional: "[drawn_tokens, drawn_experts] if is_weighted else null"
  probsOptional: "[drawn_tokens, drawn_experts] if is_weighted else null"
  probsOptional.dtype: drawn_dtype
  restoreShapeOptional: "[drawn_tokens, drawn_hidden]"
data: >-
  moe_routing_map.telling_routes([null if routingMapOptional is null else 'routingMapOptional', 'sortedIndices'],
  token_count, some_experts, rows, is_padded, may_skip)
oracle: >-
  moe_routing_map.unpermute(permutedTokens, sortedIndices, routingMapOptional, probsOptional, token_count, is_padded)
example:
  args:
    permutedTokens: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    sortedIndices: {shape: [2], dtype: INT32, data: [1, 1]}
    routingMapOptional: {shape: [2, 2], dtype: INT8, data: [1, 1, 1, 1]}
    probsOptional: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    paddedMode: true
    restoreShapeOptional: [2, 2]
    unpermutedTokens: {shape: [2, 2], dtype: FLOAT}
    outIndex: {shape: [2], dtype: INT32}
    permuteTokenId: {shape: [2], dtype: INT32}
    permuteProbs: {shape: [2], dtype: FLOAT}
  result:
    unpermutedTokens: [0, 0, 2, 2]
    permuteTokenId: [1, 1]
    permuteProbs: [1, 1]
errata:
  permuteProbs: With padding, the formula has its sides swapped. Each row gets the probability of its token and expert.
  unpermutedTokens: Without padding, the formula weights a row twice. It is weighted once, by its own probability.
  probsOptional: A wrong shape is in the rows of both 161002 and 561103, so it gets either.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
    let: {may_skip: false}
    errors:
      561103: null
      561002:
        - k-at-most-512
        - k-within-experts
        - capacity-within-tokens
        - permutedTokens-rank
        - sortedIndices-rank
        - sortedIndices-shape
        - unpermutedTokens-shape
        - probs-in-a-matrix
        - outIndex-shape
        - permuteTokenId-shape
  "8.5": {products: [a3, a2]}
