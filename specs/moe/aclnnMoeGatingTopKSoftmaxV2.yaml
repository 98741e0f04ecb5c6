format: 1
op: aclnnMoeGatingTopKSoftmaxV2
extends: aclnn
page: ops-transformer/moe/moe_gating_top_k_softmax_v2/docs/aclnnMoeGatingTopKSoftmaxV2.md
header: aclnn_moe_gating_top_k_softmax_v2.h
products: [950, a3, a2]
params:
  x:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: [2, 3]
    strided: true
    dims: [tokens..., experts]
    values: {weighed: experts}
  finishedOptional: {in: tensor, optional: true, dtypes: [BOOL], rank: [1, 2], strided: true, shape: "x.shape[:-1]"}
  k: {in: int64}
  renorm: {in: int64, choices: [0, 1]}
  outputSoftmaxResultFlag: {in: bool}
  yOut: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: "replaced(x.shape, -1, k)"}
  expertIdxOut: {out: tensor, dtypes: [INT32], rank: [2, 3], shape: "replaced(x.shape, -1, k)"}
  softmaxResultOutOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: [2, 3], shape: x.shape}
let:
  gives_shares: outputSoftmaxResultFlag and renorm == 0
  experts: x.shape[-1]
rules:
  k-in-range: {holds: 0 <= k <= experts, says: k lies between 0 and the number of experts}
  k-at-most-1024: {holds: k <= 1024, says: k is at most 1024, witness: {k: 1025}}
  axes-fit-int32:
    holds: all(size <= 2147483647 for size in x.shape)
    says: no axis of x is longer than an INT32 counts
    witness: {x: "[2147483648, 16]"}
  shares-given:
    holds: softmaxResultOutOptional is not null
    when: gives_shares
    says: the softmax has a tensor, if it is asked for
  shares-in-float:
    holds: softmaxResultOutOptional.dtype == FLOAT
    when: softmaxResultOutOptional is not null
    says: softmaxResultOutOptional is FLOAT
  not-empty: {holds: x.numel > 0, says: "x is not empty, of which the page says nothing"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002: [x-rank, finishedOptional-shape, k-in-range, k-at-most-1024, renorm-choice, shares-in-float]
dims: {k: k}
draw:
  k: size(1, 1024)
  x: shape(lead.rank - 1) + [max(k, pick([8, 60, 64, 128, 256]) if chance(0.25) else size())]
  finishedOptional: maybe(x.shape[:-1])
  softmaxResultOutOptional: x.shape if gives_shares or chance(0.3) else null
data: moe_gating.telling_logits(x)
independent: {"*": 0}
oracle: moe_gating.softmax_either_side(x, finishedOptional, k, renorm == 1, gives_shares, yOut)
kernel: moe_gating_kernel.softmax_either_side(x, finishedOptional, k, renorm == 1, gives_shares)
faults:
  index-repeated-on-a-tie: special-values
  indices-in-the-order-of-experts: specialised-path
  weights-renormalised: dispatch
  padding-in-the-softmax: tail
  last-block-of-experts-lost: tail
  maximum-not-subtracted: special-values
  finished-marked-with-the-last-expert: specialised-path
  finished-read-from-the-first-core: tail
  renorm-ignored: dispatch
example:
  args:
    x: {shape: [3, 4], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1]}
    finishedOptional: null
    k: 2
    renorm: 0
    outputSoftmaxResultFlag: true
    yOut: {shape: [3, 2], dtype: FLOAT}
    expertIdxOut: {shape: [3, 2], dtype: INT32}
    softmaxResultOutOptional: {shape: [3, 4], dtype: FLOAT}
  result:
    yOut: [0.643914, 0.236883, 0.643914, 0.236883, 0.643914, 0.236883]
    expertIdxOut: [3, 2, 3, 2, 3, 2]
errata:
  softmaxResultOutOptional: Another dtype is in the rows of both 161002 and 561002, so it gets either.
  expertIdxOut: The page gives no order. The best expert comes first, as in a top k, and ties may go either way.
