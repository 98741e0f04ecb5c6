format: 1
op: aclnnGather
extends: indexed_axis
page: ops-nn/index/gather_elements_v2/docs/aclnnGather.md
header: aclnn_gather.h
products: [a3, a2]
params:
  self:
    in: tensor
    dtypes: [DOUBLE, FLOAT16, BF16, FLOAT, INT32, UINT32, INT64, UINT64, INT16, UINT16, INT8, UINT8, BOOL]
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true, values: {min: -places}}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: index.shape}
rules:
  index-same-rank: {holds: index.rank == self.rank, says: index has as many axes as self}
  index-within-self:
    holds: all(n <= most for n, most in zip(removed(index.shape, dim), removed(self.shape, dim)))
    when: index.rank == self.rank
    says: index is no larger than self on the axes other than dim
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, index-same-rank, "*-rank-max", out-shape, dim-in-range,
    index-within-self, places-to-name]
draw:
  covered: self.shape if chance(0.6) else [between(min(n, 1), n) for n in self.shape]
  index: replaced(covered, dim, resized(places))
independent:
  - {"*": "other_axes(self, dim)"}
  - {index: dim, out: dim}
aten:
  # The same where index covers the other axes. Unlike gather, it takes negative indices.
  - {call: "take_along_dim(self, index, dim)", when: "removed(index.shape, dim) == removed(self.shape, dim)"}
  - gather(self, dim, index)
oracle: index.gather(self, dim, index)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    dim: 0
    index: {shape: [2, 2], dtype: INT64, data: [0, 2, 1, 0]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1, 8, 4, 2]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
earlier:
  "8.5": {params: {index: {values: {min: 0}}}}  # nothing says that an index may count from the end
