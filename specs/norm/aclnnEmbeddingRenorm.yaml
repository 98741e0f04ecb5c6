format: 1
op: aclnnEmbeddingRenorm
extends: aclnn
page: ops-nn/norm/renorm/docs/aclnnEmbeddingRenorm.md
header: aclnn_embedding_renorm.h
products: [950, a3, a2, 910]
params:
  selfRef:
    {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, rank: 2, strided: true,
     dims: [rows, columns]}
  indices: {in: tensor, dtypes: [INT32, INT64], strided: true, values: {index_below: "selfRef.shape[0]"}}
  maxNorm: {in: double}
  normType: {in: double}
rules:
  has-rows: {holds: "selfRef.shape[0] > 0", when: indices.numel > 0, says: there is a row to list}
  normType-positive: {holds: normType > 0, says: normType is above 0}
  maxNorm-not-negative: {holds: not maxNorm < 0, says: maxNorm is not negative}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", selfRef-rank, indices-rank-max]
dims: {indices: indices.numel}
draw:
  indices: shape(pick([1, 1, 2, between(0, 8)]))
  normType: pick([2, 2, 2, 1, 1, 3, 0.5, 1.5])
  # Near the norm of ordinary data, some rows are scaled and others kept.
  usual: 0.9 * selfRef.shape[1] ** (1 / max(normType, 0.5))
  maxNorm: usual * pick([1, 1, 1, 0.5, 0.1, 4]) if chance(0.95) else 0
aten: embedding_renorm_(selfRef, indices, maxNorm, normType)
oracle: renorm.listed_rows(selfRef, indices, maxNorm, normType)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    indices: {shape: [4, 2], dtype: INT32, data: [1, 1, 1, 1, 0, 0, 0, 0]}
    maxNorm: 2
    normType: 1
  result: {selfRef: [0, 1, 0.8, 1.2, 4, 5, 6, 7]}
errata:
  formula: Its norm lacks the absolute values, and 1e-7 is written as a power of e.
  selfRef: The table lists it as an input, but it holds the result.
earlier:
  "9.0":
    page: ops-nn/index/gather_v2/docs/aclnnEmbeddingRenorm.md
    products: [950, a3, a2, 310b, 310p, 910]
    params: {selfRef: {lacks: {310p: [BF16]}}}
  "8.5": {products: [a3, a2]}
