format: 1
op: aclnnMoeTokenPermuteV2
extends: aclnn
page: ops-transformer/moe/moe_token_permute/docs/aclnnMoeTokenPermuteV2.md
header: aclnn_moe_token_permute_v2.h
products: [950, a3, a2]
deterministic: false
params:
  tokens:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT, INT8]
    unclear: {a3 a2: [INT8]}  # they take the path of MoeTokenPermute, which has none there
    rank: 2
    dims: [tokens, hidden]
    values: {finite: true}
  indices: {in: tensor, dtypes: [INT32, INT64], rank: [1, 2], values: {index_below: end}}
  numOutTokens: {in: int64}
  paddedMode: {in: bool}
  quantMode: {in: int64}
  permuteTokensOut:
    out: tensor
    dtypes: [FLOAT16, BF16, FLOAT, INT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1]
    rank: [2, 8]
    dtype: tokens.dtype if not is_quantised else FLOAT8_E5M2 if quantMode == 2 else FLOAT8_E4M3FN
    shape: "[kept, tokens.shape[1]]"
  sortedIndicesOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  expandedScaleOut:
    out: tensor
    dtypes: [FLOAT8_E8M0, FLOAT]
    rank: [1, 3]
    dtype: FLOAT8_E8M0 if is_quantised else FLOAT
    shape: "[kept, 2 * ceil_div(tokens.shape[1], 64)] if is_quantised else [0]"
left_out:
  four-bits:
    when: quantMode == 9
    products: [950]
    says: MXFP4, whose output has H / 2 elements of 4 bits for H values
let:
  slots: indices.numel
  top_k: indices.shape[1] if indices.rank == 2 else 1
  is_quantised: product == '950' and quantMode in [2, 3, 9]
  end: 10240 if product == '950' else 16777215
  kept: max(slots + numOutTokens, 0) if numOutTokens < 0 else min(numOutTokens or slots, slots)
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
  mode-known: {holds: "quantMode in [-1, 2, 3, 9]", products: [950], says: "quantMode is -1, 2, 3 or 9"}
  ignored-mode-known:
    holds: quantMode in [-1, 2, 3, 9]
    products: [a3, a2]
    says: quantMode is -1, 2, 3 or 9, although the page also says that it is ignored
  quantises-16-bits:
    holds: tokens.dtype in [FLOAT16, BF16]
    when: is_quantised
    products: [950]
    says: what is quantised is FLOAT16 or BF16
    witness: {tokens.dtype: FLOAT, quantMode: 3}
errors:
  161001: ["*-null"]
  161002: [tokens-dtype, indices-dtype, permuteTokensOut-dtype, sortedIndicesOut-dtype, mode-known, quantises-16-bits]
  561002: [tokens-rank, indices-rank, indices-for-each-token, few-enough-indices, not-padded]
dims: {k: top_k}
draw:
  # A few million slots fill every level of a sort.
  indices: "[tokens.shape[0]] + ([] if chance(0.15) else [size(1, max(2097152 // max(tokens.shape[0], 1), 1))])"
  numOutTokens: pick([0, 0, 0, slots, slots + 3, between(0, slots), -between(0, max(slots - 1, 0))])
  paddedMode: false
  quantMode: >-
    pick([-1, -1, 2, 3, 9]) if product != '950' else pick([-1, 2, 3]) if lead.dtype in [FLOAT16, BF16] else -1
data: moe_dispatch.telling_experts('indices', indices, end)
oracle: >-
  moe_quantised_dispatch.permute_in_blocks(tokens, indices, end, is_quantised, permuteTokensOut, expandedScaleOut)
kernel: moe_quantised_dispatch_kernel.permute_in_blocks(tokens, indices, is_quantised, permuteTokensOut)
faults:
  unstable-sort: special-values
  unstable-merge-of-runs: buffer-budget
  experts-sorted-as-16-bit-floats: precision
  gather-and-scatter-indices-swapped: dispatch
  token-of-a-slot-by-columns: specialised-path
  indices-past-the-kept-rows-dropped: specialised-path
  last-tile-of-a-long-row-lost: tail
  first-rows-cut-off: specialised-path
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  codes-truncated: precision
allows:
  "mx-* codes-*": {says: only 950 quantises, products: [a3, a2]}
example:
  args:
    tokens: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    indices: {shape: [3, 2], dtype: INT32, data: [1, 2, 0, 1, 0, 2]}
    numOutTokens: 0
    paddedMode: false
    quantMode: -1
    permuteTokensOut: {shape: [6, 4], dtype: FLOAT}
    sortedIndicesOut: {shape: [6], dtype: INT32}
    expandedScaleOut: {shape: [0], dtype: FLOAT}
  result: {sortedIndicesOut: [2, 4, 0, 3, 1, 5]}
errata:
  sortedIndicesOut: The page does not call its sort stable. It must be, or what is cut off would be left to chance.
  expandedScaleOut: The page has no formula. A power of two may be that of OCP, or be rounded up.
earlier:
  "9.1": {page: null}
