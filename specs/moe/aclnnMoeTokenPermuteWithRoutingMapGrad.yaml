format: 1
op: aclnnMoeTokenPermuteWithRoutingMapGrad
extends: moe_routing_map
page: ops-transformer/moe/moe_token_permute_with_routing_map_grad/docs/aclnnMoeTokenPermuteWithRoutingMapGrad.md
header: aclnn_moe_token_permute_with_routing_map_grad.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  permutedTokensOutputGrad:
    {in: tensor, called: permutedTokenOutputGrad, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  permutedProbsOutputGradOptional:
    {in: tensor, optional: true, dtypes: [FLOAT16, BF16, FLOAT], rank: 1, strided: true, shape: "[rows]"}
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
  experts_num: {in: int64, called: numExperts}
  tokens_num: {in: int64, called: tokensNum}
  dropAndPad: {in: bool}
  tokenGradOut:
    out: tensor
    called: tokensGradOut
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: 2
    dtype: permutedTokensOutputGrad.dtype
    shape: "[token_count, hidden]"
  probsGradOutOptional:
    out: tensor
    optional: true
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: 2
    dtype: permutedTokensOutputGrad.dtype if probs is null else probs.dtype
    shape: "[token_count, experts]"
let:
  token_count: tokens_num
  experts: experts_num
  rows: permutedTokensOutputGrad.shape[0]
  hidden: permutedTokensOutputGrad.shape[1]
  is_padded: dropAndPad
  probs: permutedProbsOutputGradOptional
  may_skip: true
rules:
  probs-like-tokens:
    holds: >-
      probs.dtype == permutedTokensOutputGrad.dtype or [permutedTokensOutputGrad.dtype, probs.dtype] == [BF16, FLOAT]
    when: probs is not null
    says: the gradient of the probabilities has the dtype of the tokens', or is FLOAT beside BF16
  probs-in-pairs:
    holds: (permutedProbsOutputGradOptional is null) == (probsGradOutOptional is null)
    says: permutedProbsOutputGradOptional and probsGradOutOptional come together
  map-beside-probs:
    holds: routingMapOptional is not null
    when: probs is not null
    says: permutedProbsOutputGradOptional comes with routingMapOptional
  counts-positive: {holds: tokens_num > 0 and experts_num > 0, says: tokens_num and experts_num are positive}
  k-at-most-512:
    holds: top_k <= 512
    when: not is_padded
    says: without padding, a token has at most 512 experts
    witness: {drawn_share: 513, dropAndPad: false}
  k-within-experts:
    holds: top_k <= experts
    when: not is_padded
    says: without padding, a token has no more slots than there are experts
    witness: {drawn_share: 3, drawn_experts: 2, dropAndPad: false}
  capacity-within-tokens:
    holds: capacity <= token_count
    when: is_padded
    says: with padding, an expert has no more rows than there are tokens
    witness: {drawn_share: 3, drawn_tokens: 2, dropAndPad: true}
errors:
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", probs-like-tokens]
draw:
  permutedTokensOutputGrad: "[drawn_rows, drawn_hidden]"
  permutedProbsOutputGradOptional.dtype: drawn_dtype
  routingMapOptional: "[token_count, experts] if probs is not null or chance(0.5) else null"
  experts_num: drawn_experts
  tokens_num: drawn_tokens
  probsGradOutOptional: null if probs is null else [token_count, experts]
data: >-
  moe_routing_map.telling_routes([null if routingMapOptional is null else 'routingMapOptional', 'sortedIndices'],
  token_count, experts, rows, is_padded, may_skip)
oracle: >-
  moe_routing_map.permute_backward(permutedTokensOutputGrad, probs, sortedIndices, routingMapOptional, token_count,
  experts, is_padded)
example:
  args:
    permutedTokensOutputGrad: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    permutedProbsOutputGradOptional: {shape: [4], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4]}
    sortedIndices: {shape: [4], dtype: INT32, data: [0, 2, 2, 0]}
    routingMapOptional: {shape: [3, 2], dtype: INT8, data: [1, 0, 0, 0, 1, 1]}
    experts_num: 2
    tokens_num: 3
    dropAndPad: true
    tokenGradOut: {shape: [3, 2], dtype: FLOAT}
    probsGradOutOptional: {shape: [3, 2], dtype: FLOAT}
  result:
    tokenGradOut: [8, 10, 0, 0, 8, 10]
    probsGradOutOptional: [0.1, 0.4, 0, 0, 0.2, 0.3]
errata:
  example: >-
    The page's call has 29 million zeros, and gives an expert one token 16 times. This is a small one of its kind.
  sortedIndices: With padding the table bounds an index by the rows, but the formulas take it for a token.
  tokenGradOut: >-
    The formula is that with padding, and holds with probabilities too. Without padding a token sums the rows of its
    slots, as the gradient of the forward call does.
  probsGradOutOptional: The formula scatters by the map. The forward call selects by its transpose, and so does this.
earlier:
  "9.1": {deterministic: true, deterministic_on_request: false}
  "9.0": {let: {may_skip: false}}
  "8.5":
    open: ['*-format', '*-rank', '*-shape', probs-like-tokens]
    rules:
      probs-like-tokens:
        holds: probs.dtype == permutedTokensOutputGrad.dtype
        says: both gradients have one dtype
    draw: {permutedProbsOutputGradOptional.dtype: lead.dtype}
    products: [a3, a2]
