format: 1
op: aclnnMoeGatingTopKSoftmax
extends: aclnn
page: ops-transformer/moe/moe_gating_top_k_softmax/docs/aclnnMoeGatingTopKSoftmax.md
header: aclnn_moe_gating_top_k_softmax.h
products: [950, a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    except: {310p: [BF16, FLOAT]}
    rank: [2, 3]
    strided: true
    dims: [tokens..., experts]
    values: {weighed: experts}
  finishedOptional: {in: tensor, optional: true, dtypes: [BOOL], rank: [1, 2], strided: true, shape: "x.shape[:-1]"}
  k: {in: int64}
  yOut: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: "replaced(x.shape, -1, k)"}
  expertIdxOut: {out: tensor, dtypes: [INT32], rank: [2, 3], shape: "replaced(x.shape, -1, k)"}
  rowIdxOut: {out: tensor, dtypes: [INT32], rank: [2, 3], shape: "replaced(x.shape, -1, k)"}
let:
  experts: x.shape[-1]
rules:
  k-in-range: {holds: 0 <= k <= experts, says: k lies between 0 and the number of experts}
  k-at-most-1024: {holds: k <= 1024, says: k is at most 1024, witness: {k: 1025}}
  axes-fit-int32:
    holds: all(size <= 2147483647 for size in x.shape)
    says: no axis of x is longer than an INT32 counts
    witness: {x: "[2147483648, 16]"}
  experts-at-most-2048:
    holds: 1 <= experts <= 2048
    products: [950]
    says: there are 1 to 2,048 experts
    witness: {x: "[2, 2049]"}
  experts-in-sixteens:
    holds: x.rank == 2 and experts % 16 == 0
    products: [310p]
    says: x is a matrix, and the number of experts a multiple of 16
  experts-at-most-256:
    holds: experts <= 256
    products: [310p]
    says: there are at most 256 experts
    witness: {x: "[2, 272]"}
  none-finished:
    holds: finishedOptional is null
    products: [310p]
    says: finishedOptional is null
    witness: {finishedOptional: "x.shape[:-1]"}
  not-empty: {holds: x.numel > 0, says: "x is not empty, of which the page says nothing"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002: [finishedOptional-shape, k-in-range, k-at-most-1024]
dims: {k: k}
draw:
  k: size(1, 256 if product == '310p' else 1024)
  drawn_experts: >-
    max(k, pick([8, 60, 64, 128, 256]) if chance(0.25)
        else size(1, 256 if product == '310p' else 2048 if product == '950' else null))
  x: >-
    [size(), ceil_div(drawn_experts, 16) * 16] if product == '310p'
    else shape(lead.rank - 1) + [drawn_experts]
  finishedOptional: null if product == '310p' else maybe(x.shape[:-1])
data: moe_gating.telling_logits(x)
oracle: moe_gating.softmax_top(x, finishedOptional, k, product != '310p')
kernel: moe_gating_kernel.softmax_top(x, finishedOptional, k, product != '310p')
faults:
  index-repeated-on-a-tie: special-values
  indices-in-the-order-of-experts: specialised-path
  weights-renormalised: dispatch
  padding-in-the-softmax: tail
  last-block-of-experts-lost: tail
  maximum-not-subtracted: special-values
  finished-marked-with-the-last-expert: specialised-path
  finished-read-from-the-first-core: tail
  row-index-by-rows: specialised-path
  row-index-restarts-in-each-core: tail
allows:
  "finished-*": {says: no row can be finished, products: [310p]}
  "row-index-*": {says: rowIdxOut is all zeros, products: [310p]}
  padding-in-the-softmax: {says: the experts come in sixteens, products: [310p]}
  last-block-of-experts-lost: {says: there are at most 256 experts, products: [310p]}
example:
  args:
    x: {shape: [3, 4], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1]}
    finishedOptional: null
    k: 2
    yOut: {shape: [3, 2], dtype: FLOAT}
    expertIdxOut: {shape: [3, 2], dtype: INT32}
    rowIdxOut: {shape: [3, 2], dtype: INT32}
  result:
    yOut: [0.643914, 0.236883, 0.643914, 0.236883, 0.643914, 0.236883]
    expertIdxOut: [3, 2, 3, 2, 3, 2]
    rowIdxOut: [0, 3, 1, 4, 2, 5]
errata:
  rowIdxOut: The formula is for a matrix. With three axes, the first two count together as its rows.
  expertIdxOut: The page gives no order. The best expert comes first, as in a top k, and ties may go either way.
earlier:
  "9.1": {rules: {experts-at-most-256: null}}
  "9.0": {products: [950, a3, a2]}
  "8.5": {products: [a3, a2]}
