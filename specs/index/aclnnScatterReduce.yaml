format: 1
op: aclnnScatterReduce
extends: indexed_axis
page: ops-nn/index/scatter_elements_v2/docs/aclnnScatterReduce&aclnnInplaceScatterReduce.md
header: aclnn_scatter_reduce.h
products: [a3, a2]
deterministic: false
params:
  self: {in: tensor, dtypes: [FLOAT], rank: [1, 8], strided: true, values: {summed: meeting}}
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true}
  src: {in: tensor, like: self, rank: [0, 8], dtype: self.dtype, values: {summed: meeting}}
  reduce: {in: int64, choices: [1]}
  includeSelf: {in: bool}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: self.shape}
rules:
  includeSelf-true: {holds: includeSelf, says: includeSelf is true}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", index-same-rank, src-same-rank, out-shape, dim-in-range, self-rank-max,
    index-within-self, index-within-src, reduce-choice, includeSelf-true]
draw:
  includeSelf: true
independent: "[axis for axis in other_axes(self, dim) if index.shape[axis] == self.shape[axis]]"
aten: scatter_reduce.two(self, dim, index, src, 'sum', include_self=includeSelf)
oracle: scatter.scatter(self, dim, index, src, reduce)
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 2, 1, 1, 0, 2]}
    src: {shape: [2, 3], dtype: FLOAT, data: [10, 20, 30, 40, 50, 60]}
    reduce: 1
    includeSelf: true
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [11, 32, 23, 54, 45, 66]}
errata:
  products: A note says that 950 has the API, and the list of products that it has not. It is open there.
  self.dtypes: >-
    The tables give twelve dtypes and six reductions. On both listed products, the notes promise a parameter
    error for all but a FLOAT sum that includes self.
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
earlier:
  "9.1": {page: null}
