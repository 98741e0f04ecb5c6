format: 1
op: aclnnMoeTokenPermuteGrad
extends: moe_slots
page: ops-transformer/moe/moe_token_permute_grad/docs/aclnnMoeTokenPermuteGrad.md
header: aclnn_moe_token_permute_grad.h
products: [950, a3, a2]
params:
  permutedOutputGrad: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  sortedIndices:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: slots, unique_over: "[0]", duplicates: false}
    shape: "[slots]"
  numTopk: {in: int64}
  paddedMode: {in: bool}
  out: {out: tensor, like: permutedOutputGrad, dtype: permutedOutputGrad.dtype, shape: "[token_count, hidden]"}
let:
  slots: permutedOutputGrad.shape[0]
  hidden: permutedOutputGrad.shape[1]
  top_k: numTopk
rules:
  k-at-most-512:
    holds: top_k <= 512
    says: a token has at most 512 experts
    witness: {drawn_k: 513}
errors:
  161002: ["*-dtype", "*-format"]
draw:
  permutedOutputGrad: "[drawn_slots, drawn_hidden]"
  numTopk: drawn_k
independent: {permutedOutputGrad: 1, out: 1}
oracle: moe_slots.summed(permutedOutputGrad, sortedIndices, null, numTopk, [0, slots], [0, slots])
kernel: moe_combine_kernel.combine(permutedOutputGrad, sortedIndices, [], null, null, null, true, [], numTopk)
faults:
  indices-taken-for-scattering: dispatch
  indices-in-the-other-order: dispatch
  last-of-odd-slots-lost: tail
  accumulated-in-16-bits: precision
example:
  args:
    permutedOutputGrad: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    sortedIndices: {shape: [2], dtype: INT32, data: [0, 1]}
    numTopk: 2
    paddedMode: false
    out: {shape: [1, 2], dtype: FLOAT}
  result:
    out: [4, 6]
errata:
  sortedIndices: The table writes the range as an open one, which the example and the count of indices contradict.
