format: 1
op: aclnnScatterAdd
extends: index_scatter
page: ops-nn/index/scatter_add/docs/aclnnScatterAdd.md
header: aclnn_scatter_add.h
params:
  self: {values: {summed: meeting}}
  src: {strided: false, values: {summed: meeting}}
  out: {strided: false}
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
