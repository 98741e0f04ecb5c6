format: 1
op: aclnnMoeTokenUnpermute
extends: aclnn
page: ops-transformer/moe/moe_token_unpermute/docs/aclnnMoeTokenUnpermute.md
header: aclnn_moe_token_unpermute.h
products: [950, a3, a2]
params:
  permutedTokens: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    shape: "[slots]"
    values: {index_below: slots, unique_over: "[0]", duplicates: false}
  probsOptional: {in: tensor, optional: true, like: permutedTokens}
  paddedMode: {in: bool}
  restoreShapeOptional: {in: int_array, optional: true}
  out:
    out: tensor
    like: permutedTokens
    strided: false
    dtype: permutedTokens.dtype
    shape: "[tokens, permutedTokens.shape[1]]"
    dims: [tokens, hidden]
let:
  slots: permutedTokens.shape[0]
  tokens: slots if probsOptional is null else probsOptional.shape[0]
  top_k: 1 if probsOptional is null else probsOptional.shape[1]
rules:
  weight-for-each-row:
    holds: probsOptional.numel == slots
    when: probsOptional is not null
    says: probsOptional has an element for each row of permutedTokens
  k-at-most-512:
    holds: top_k <= 512
    products: [a3, a2]
    says: a token has at most 512 experts
    witness: {table: "[2, 513]"}
  not-padded: {holds: not paddedMode, says: paddedMode is false}
  no-shape-to-restore:
    holds: restoreShapeOptional is null
    says: restoreShapeOptional is null
    witness: {restoreShapeOptional: out.shape}
  not-empty: {holds: permutedTokens.numel > 0, says: "permutedTokens is not empty, of which the page says nothing"}
  attributes-fit-shapes: {untestable: no attribute that is supported says anything of a shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002: [sortedIndices-shape, weight-for-each-row, attributes-fit-shapes]
compared: [no-shape-to-restore, not-empty]
dims: {k: top_k}
draw:
  table: "[size()] if chance(0.2) else [size(), size(1, 1024 if product == '950' else 512)]"
  permutedTokens: "[prod(table), size()]"
  probsOptional: table if len(table) == 2 else null
  # Routers mostly give their weights in FLOAT.
  probsOptional.dtype: pick([lead.dtype, lead.dtype, lead.dtype, FLOAT, FLOAT, pick([FLOAT16, BF16])])
  paddedMode: false
  restoreShapeOptional: "null"
independent: {permutedTokens: 1, out: 1}
oracle: moe_combine.unpermute(permutedTokens, sortedIndices, probsOptional)
kernel: moe_combine_kernel.combine(permutedTokens, sortedIndices, [], null, probsOptional, null, true)
faults:
  indices-taken-for-scattering: dispatch
  indices-in-the-other-order: dispatch
  indices-in-16-bits: integer-width
  weight-from-the-wrong-slot-past-eight: tail
  weight-of-a-single-slot-ignored: degenerate-shape
  weights-rounded-to-the-rows-dtype: precision
  last-of-odd-slots-lost: tail
  accumulated-in-16-bits: precision
example:
  args:
    permutedTokens: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    sortedIndices: {shape: [2], dtype: INT32, data: [0, 1]}
    probsOptional: {shape: [1, 2], dtype: FLOAT, data: [1, 1]}
    paddedMode: false
    restoreShapeOptional: null
    out: {shape: [1, 2], dtype: FLOAT}
  result: {out: [4, 6]}
errata:
  310p: The constraints have a section for it, although the list of products denies it.
earlier:
  "8.5":
    errors: {561002: null}
    open: ["*-format"]
