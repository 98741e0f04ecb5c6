format: 1
op: aclnnScatterAdd
extends: indexed_axis
page: ops-nn/index/scatter_add/docs/aclnnScatterAdd.md
header: aclnn_scatter_add.h
products: [950, a3, a2]
deterministic: [a3, a2]
params:
  self:
    in: tensor
    dtypes: [UINT8, INT8, INT16, INT32, INT64, BOOL, FLOAT16, FLOAT, DOUBLE, COMPLEX64, COMPLEX128, BF16]
    rank: [1, 8]
    strided: true
    values: {summed: meeting}
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true}
  src: {in: tensor, like: self, rank: [0, 8], strided: false, dtype: self.dtype, values: {summed: meeting}}
  out: {out: tensor, like: self, rank: [0, 8], strided: false, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, index-same-rank, src-same-rank, index-within-self, index-within-src]
independent: "[axis for axis in other_axes(self, dim) if index.shape[axis] == self.shape[axis]]"
aten: scatter_add(self, dim, index, src)
oracle: scatter.scatter(self, dim, index, src, 1)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 2, 1, 0, 0, 1]}
    src: {shape: [2, 3], dtype: FLOAT, data: [10, 11, 12, 13, 14, 15]}
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [11, 14, 14, 31, 20, 6, 7, 8, 9]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
  src: The page denies it strides and the header allows them, so a view is open.
earlier:
  "9.0": {deterministic: true}
  "8.5":
    deterministic: [a3, a2]  # by the API's second page, under scatter_elements_v2
    deterministic_on_request: [950]
