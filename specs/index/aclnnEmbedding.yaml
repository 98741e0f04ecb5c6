format: 1
op: aclnnEmbedding
extends: aclnn
page: ops-nn/index/embedding/docs/aclnnEmbedding.md
header: aclnn_embedding.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  weight:
    in: tensor
    dtypes: [BF16, FLOAT, FLOAT16, INT64, INT32, INT16, INT8, UINT8, BOOL, DOUBLE, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: 2
    strided: true
    dims: [rows, columns]
  indices:
    in: tensor
    dtypes: [INT64, INT32]
    strided: true
    dims: [indices...]
    values: {index_below: "weight.shape[0]"}
  out:
    out: tensor
    like: weight
    rank: [0, 8]
    dtype: weight.dtype
    shape: indices.shape + weight.shape[1:]
rules:
  out-shape:
    holds: out.shape == indices.shape + weight.shape[1:]
    when: weight.rank == 2
    says: out has the shape of indices, followed by the width of weight
  weight-at-most-eight-axes: {holds: weight.rank <= 8, says: weight has at most 8 axes}
  rows-to-pick:
    holds: weight.shape[0] > 0
    when: indices.numel > 0
    says: weight has a row for the indices to name
  indices-not-negative: {says: no index is negative, untestable: the first phase cannot read device memory}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, weight-at-most-eight-axes, indices-rank-max, out-rank-max,
    indices-not-negative]
draw:
  index_rank: pick([1, 1, 2, 2, 3, between(0, 7)]) if weight.shape[1] <= 300 else 1
  # Axes before the last three are too rare to be aimed at.
  indices: "[between(1, 3) for _ in range(index_rank - 3)] + shape(min(index_rank, 3))"
independent:
  - {weight: -1, out: -1}
  - {indices: axes_of(indices), out: "other_axes(out, -1)"}
aten: embedding(weight, indices)
oracle: index.embedding(weight, indices)
example:
  args:
    weight: {shape: [5, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    indices: {shape: [4], dtype: INT64, data: [1, 2, 3, 4]}
    out: {shape: [4, 3], dtype: FLOAT}
  result: {out: [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
earlier:
  "9.0": {page: ops-nn/index/gather_v2/docs/aclnnEmbedding.md}
  "8.5": {products: [a3, a2]}
