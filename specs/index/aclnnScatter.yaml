format: 1
op: aclnnScatter
extends: indexed_axis
page: ops-nn/index/scatter_elements_v2/docs/aclnnScatter&aclnnInplaceScatter.md
header: aclnn_scatter.h
products: [950, a3, a2]
deterministic: [a3, a2]
deterministic_on_request: [950]
deterministic_on_request_unless: reduce == 2
params:
  self:
    in: tensor
    dtypes: [UINT8, INT8, INT16, INT32, INT64, BOOL, FLOAT16, FLOAT, DOUBLE, COMPLEX64, COMPLEX128, BF16]
    rank: [1, 8]
    strided: true
    values: &meeting {summed: meeting if reduce == 1 else null, multiplied: meeting if reduce == 2 else null}
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true}
  src: {in: tensor, like: self, rank: [0, 8], dtype: self.dtype, values: *meeting}
  reduce: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", out-shape, index-same-rank, src-same-rank, dim-in-range, self-rank-max,
    index-within-self, index-within-src]
draw:
  reduce: pick([0, 0, 1, 2])
independent: "[axis for axis in other_axes(self, dim) if index.shape[axis] == self.shape[axis]]"
aten:
  - {call: "scatter.src(self, dim, index, src)", when: reduce == 0}
  - {call: "scatter_reduce.two(self, dim, index, src, 'sum')", when: reduce == 1}
  - {call: "scatter_reduce.two(self, dim, index, src, 'prod')", when: reduce == 2}
oracle: scatter.scatter(self, dim, index, src, reduce)
example:
  args:
    self: {shape: [3, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 0, 2, 1, 0, 2]}
    src: {shape: [2, 3], dtype: FLOAT, data: [-1, -2, -3, -4, -5, -6]}
    reduce: 1
    out: {shape: [3, 4], dtype: FLOAT}
  result: {out: [-3, 1, -1, 3, -1, 1, 0, 7, 8, 9, 10, 11]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5":
    products: [a3, a2]
    params: {out: {strided: false}}
    compared: [self-rank-min, out-contiguous]
