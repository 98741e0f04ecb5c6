format: 1
op: aclnnMoeTokenUnpermuteWithRoutingMapGrad
extends: moe_routing_map
page: ops-transformer/moe/moe_token_unpermute_with_routing_map_grad/docs/aclnnMoeTokenUnpermuteWithRoutingMapGrad.md
header: aclnn_moe_token_unpermute_with_routing_map_grad.h
products: [950, a3, a2]
params:
  unpermutedTokensGrad: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  outIndex:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: rows, unique_over: "[0]", duplicates: false}
  permuteTokenId:
    {in: tensor, dtypes: [INT32], rank: 1, strided: true, shape: "[rows]", values: {index_below: token_count,
     duplicates: true}}
  routingMapOptional:
    in: tensor
    optional: true
    dtypes: [INT8, BOOL]
    rank: 2
    strided: true
    shape: "[token_count, experts]"
    values: {index_below: 2, duplicates: true}
  permutedTokensOptional:
    in: tensor
    optional: true
    like: unpermutedTokensGrad
    dtype: unpermutedTokensGrad.dtype
    shape: "[rows, hidden]"
  probsOptional: {in: tensor, optional: true, like: unpermutedTokensGrad, shape: "[token_count, experts]"}
  dropAndPad: {in: bool}
  restoreShapeOptional: {in: int_array, optional: true}
  permutedTokensGradOut:
    {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: unpermutedTokensGrad.dtype, shape: "[rows, hidden]"}
  probsGradOutOptional:
    out: tensor
    optional: true
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: 2
    dtype: unpermutedTokensGrad.dtype if probsOptional is null else probsOptional.dtype
    shape: "[token_count, experts]"
let:
  token_count: unpermutedTokensGrad.shape[0]
  hidden: unpermutedTokensGrad.shape[1]
  rows: outIndex.numel
  # Without probabilities nothing tells the experts, and any row may have its own.
  experts: rows if probsOptional is null else probsOptional.shape[1]
  is_padded: dropAndPad
rules:
  probs-like-tokens:
    holds: >-
      probsOptional.dtype == unpermutedTokensGrad.dtype or (unpermutedTokensGrad.dtype == BF16 and probsOptional.dtype
      == FLOAT)
    when: probsOptional is not null
    says: probsOptional has the dtype of unpermutedTokensGrad, or is FLOAT beside BF16
  probs-beside-bf16:
    holds: probsOptional.dtype == unpermutedTokensGrad.dtype or unpermutedTokensGrad.dtype == BF16
    when: probsOptional is not null
    says: only beside BF16 has probsOptional another dtype
  probs-in-pairs:
    holds: (probsOptional is null) == (probsGradOutOptional is null)
    says: probsOptional and probsGradOutOptional come together
  probs-have-inputs:
    holds: routingMapOptional is not null and permutedTokensOptional is not null
    when: probsOptional is not null
    says: probsOptional comes with routingMapOptional and permutedTokensOptional
  weighted-shapes:
    holds: >-
      all(one is null or one.shape == [token_count, experts]
          for one in [routingMapOptional, probsOptional, probsGradOutOptional])
      and (permutedTokensOptional is null or permutedTokensOptional.shape == [rows, hidden])
    when: probsOptional is not null
    says: beside probsOptional, which makes them count, the optional tensors have their shapes
  no-unused-inputs:
    holds: routingMapOptional is null and permutedTokensOptional is null
    when: probsOptional is null
    says: routingMapOptional and permutedTokensOptional come only with probsOptional
  restored-shape-fits:
    holds: bool(restoreShapeOptional) and restoreShapeOptional == unpermutedTokensGrad.shape
    when: is_padded
    says: with padding, restoreShapeOptional is the shape of unpermutedTokensGrad
  k-at-most-512:
    holds: top_k <= 512
    when: not is_padded and probsOptional is not null
    says: without padding, a token has at most 512 experts
    witness: {drawn_share: 513, dropAndPad: false, is_weighted: true}
  k-within-experts:
    holds: top_k <= experts
    when: not is_padded and probsOptional is not null
    says: without padding, a token has no more slots than there are experts
    witness: {drawn_share: 3, drawn_experts: 2, dropAndPad: false, is_weighted: true}
  capacity-within-tokens:
    holds: capacity <= token_count
    when: is_padded and probsOptional is not null
    says: with padding, an expert has no more rows than there are tokens
    witness: {drawn_share: 3, drawn_tokens: 2, dropAndPad: true, is_weighted: true}
  fits-the-buffer: {untestable: both limits depend on a size of buffer that the page does not give}
  well-within-the-buffer:
    holds: hidden <= 1048576 if is_padded else experts <= 8192
    when: probsOptional is not null
    says: the call is small enough for any buffer of 64 KiB or more
    witness: {is_weighted: true, dropAndPad: false, drawn_experts: 8193}
errors:
  161002: ["*-dtype", "*-format"]
  561002:
    - k-at-most-512
    - k-within-experts
    - capacity-within-tokens
    - fits-the-buffer
    - probs-have-inputs
    - probs-beside-bf16
    - unpermutedTokensGrad-rank
    - outIndex-rank
    - permuteTokenId-shape
    - permutedTokensGradOut-shape
    - weighted-shapes
compared: [no-unused-inputs]
draw:
  is_weighted: chance(0.7)
  unpermutedTokensGrad: "[drawn_tokens, drawn_hidden]"
  outIndex: "[drawn_rows]"
  routingMapOptional: &routes "[drawn_tokens, drawn_experts] if is_weighted else null"
  permutedTokensOptional: "[drawn_rows, drawn_hidden] if is_weighted else null"
  probsOptional: *routes
  probsOptional.dtype: drawn_dtype
  restoreShapeOptional: unpermutedTokensGrad.shape if is_padded or chance(0.5) else null
  probsGradOutOptional: *routes
data: >-
  moe_routing_map.telling_routes([null if routingMapOptional is null else 'routingMapOptional', null, 'outIndex',
  'permuteTokenId'], token_count, some_experts, rows, is_padded)
oracle: >-
  moe_routing_map.unpermute_backward(unpermutedTokensGrad, outIndex, permuteTokenId, routingMapOptional,
  permutedTokensOptional, probsOptional, is_padded, permutedTokensGradOut)
example:
  args:
    unpermutedTokensGrad: {shape: [1, 2], dtype: FLOAT, data: [1, 1]}
    outIndex: {shape: [2], dtype: INT32, data: [0, 1]}
    permuteTokenId: {shape: [2], dtype: INT32, data: [0, 0]}
    routingMapOptional: {shape: [1, 2], dtype: BOOL, data: [true, true]}
    permutedTokensOptional: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    probsOptional: {shape: [1, 2], dtype: FLOAT, data: [1, 1]}
    dropAndPad: false
    restoreShapeOptional: null
    permutedTokensGradOut: {shape: [2, 2], dtype: FLOAT}
    probsGradOutOptional: {shape: [1, 2], dtype: FLOAT}
  result:
    permutedTokensGradOut: [1, 1, 1, 1]
    probsGradOutOptional: [2, 2]
errata:
  permutedTokensGradOut: With padding, the formula's weight has no index. It is that of the row's token and expert.
  routingMapOptional: A token may have fewer than topK_num experts, but the indices have no mark for an empty slot.
earlier:
  "8.5": {products: [a3, a2]}
