format: 1
op: aclnnEmbeddingDenseBackward
extends: aclnn
page: ops-nn/index/embedding_dense_grad_v2/docs/aclnnEmbeddingDenseBackward.md
header: aclnn_embedding_dense_backward.h
products: [950, a3, a2, 910]
deterministic: false
deterministic_on_request: true
params:
  grad:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [2, 8]
    strided: true
    dims: [indices..., columns]
    values: {summed: "indices.numel if indices.numel > 64 * numWeights else min(indices.numel, 1024)"}
  indices:
    in: tensor
    dtypes: [INT64, INT32, INT16, INT8, UINT8, BOOL, FLOAT, FLOAT16, DOUBLE]
    rank: [1, 8]
    strided: true
    values: {index_below: numWeights, points: "[paddingIdx] if paddingIdx < min(numWeights, 2**31) else []"}
  numWeights: {in: uint64}
  paddingIdx: {in: uint64}
  scaleGradByFreq: {in: bool}
  out:
    {out: tensor, like: grad, rank: 2, strided: false, dtype: grad.dtype,
     shape: "[numWeights, grad.shape[-1]]"}
rules:
  row-for-each-index: {holds: "prod(grad.shape[:-1]) == indices.numel", says: grad has a row for each index}
  rows-to-hit: {holds: numWeights > 0, says: the table has a row}
  padding-is-a-row:
    {holds: paddingIdx < numWeights or paddingIdx >= 2**63, says: paddingIdx names a row or is negative}
  counts-fit-the-buffer:
    # For either width of indices, and 30 cores or more.
    holds: 36 * grad.shape[-1] + 8 * (numWeights // 30 + 32) < 180192
    when: scaleGradByFreq
    products: [910]
    says: a row and a core's share of the frequencies fit the buffer
    witness: {grad: "[2, 5000]", scaleGradByFreq: "true"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", grad-rank-max, indices-rank-max, row-for-each-index, out-shape]
dims:
  rows: numWeights
draw:
  indices: "grad.shape[:-1] if chance(0.7) else [prod(grad.shape[:-1])]"
  indices.dtype: pick([INT64, INT64, INT32]) if numWeights > 100 else null
  numWeights: size()
  paddingIdx: pick([2**64 - 1, 2**64 - 1, 0, between(0, max(numWeights - 1, 0))])
independent: {grad: -1, out: -1}
aten:
  call: >-
    embedding_dense_backward(grad, indices, numWeights, paddingIdx if paddingIdx < numWeights else -1,
                             scaleGradByFreq)
  when: is_integer(indices)
kernel: embedding_backward_kernel.dense(grad, indices, numWeights, paddingIdx, scaleGradByFreq)
faults:
  padding-row-updated: special-values
  padding-row-0-updated: special-values
  negative-padding-wraps: special-values
  frequency-ignored: dispatch
  run-across-cores-overwritten: synchronisation
  last-token-missed: tail
  adds-in-16-bits: precision
  index-in-16-bits: integer-width
oracle: embedding_backward.dense(grad, indices, numWeights, paddingIdx, scaleGradByFreq)
example:
  args:
    grad: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    indices: {shape: [2], dtype: INT64, data: [1, 2]}
    numWeights: 4
    paddingIdx: 0
    scaleGradByFreq: false
    out: {shape: [4, 3], dtype: FLOAT}
  result: {out: [0, 0, 0, 1, 2, 3, 4, 5, 6, 0, 0, 0]}
errata:
  paddingIdx: It is unsigned, and the page speaks of negative values. Those are the ones from 2^63 on.
  shapes: Only the API's second page, under embedding_dense_grad, says how the inputs' shapes must agree.
earlier:
  "8.5": {products: [950, a2]}
