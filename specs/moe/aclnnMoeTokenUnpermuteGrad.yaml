format: 1
op: aclnnMoeTokenUnpermuteGrad
extends: moe_slots
page: ops-transformer/moe/moe_token_unpermute_grad/docs/aclnnMoeTokenUnpermuteGrad.md
header: aclnn_moe_token_unpermute_grad.h
products: [950, a3, a2]
params:
  permutedTokensOptional:
    in: tensor
    optional: true
    like: unpermutedTokensGrad
    dtype: unpermutedTokensGrad.dtype
    shape: "[slots, hidden]"
    called: permuteTokensOptional
  unpermutedTokensGrad: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: slots, unique_over: "[0]", duplicates: false}
    shape: "[slots]"
  probsOptional: {in: tensor, optional: true, like: unpermutedTokensGrad, shape: "[token_count, top_k]"}
  paddedMode: {in: bool}
  restoreShapeOptional: {in: int_array, optional: true}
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
  k-at-most-512:
    holds: top_k <= 512
    products: [a3, a2]
    says: a token has at most 512 experts
    witness: {drawn_k: 513}
  unused-rows-given:
    holds: permutedTokensOptional is not null
    when: probsOptional is null
    says: permutedTokensOptional is given though it is not read, since the page does not say when it may be null
    witness: {is_weighted: false, permutedTokensOptional: "null"}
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
  161002: ["*-dtype"]
compared: [no-shape-to-restore, unused-rows-given]
draw:
  is_weighted: chance(0.8)
  any_k: size(1, 512)
  drawn_k: any_k if is_weighted else 1
  unpermutedTokensGrad: "[drawn_tokens, drawn_hidden]"
  permutedTokensOptional: "[drawn_slots, drawn_hidden]"
  probsOptional: "[drawn_tokens, drawn_k] if is_weighted else null"
  probsOptional.dtype: pick([lead.dtype, lead.dtype, lead.dtype, FLOAT, FLOAT, pick([FLOAT16, BF16])])
oracle: >-
  moe_slots.combine_backward(unpermutedTokensGrad, sortedIndices, permutedTokensOptional, probsOptional, [0, slots],
  [0, slots], permutedTokensGradOut)
example:
  args:
    unpermutedTokensGrad: {shape: [1, 2], dtype: FLOAT, data: [1, 1]}
    sortedIndices: {shape: [3], dtype: INT32, data: [0, 1, 2]}
    permutedTokensOptional: {shape: [3, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1]}
    probsOptional: {shape: [1, 3], dtype: FLOAT, data: [1, 1, 1]}
    paddedMode: false
    restoreShapeOptional: null
    permutedTokensGradOut: {shape: [3, 2], dtype: FLOAT}
    probsGradOut: {shape: [1, 3], dtype: FLOAT}
  result:
    permutedTokensGradOut: [1, 1, 1, 1, 1, 1]
    probsGradOut: [2, 2, 2]
earlier:
  "9.0":
    params: {permutedTokensOptional: {called: permuteTokens, optional: false}}
    rules: {rows-beside-probs: null, unused-rows-given: null}
    compared: [no-shape-to-restore]
