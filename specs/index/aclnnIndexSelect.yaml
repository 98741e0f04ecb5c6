format: 1
op: aclnnIndexSelect
extends: indexed_axis
page: ops-nn/index/gather_v2/docs/aclnnIndexSelect.md
header: aclnn_index_select.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT64, INT32, INT16, INT8, UINT8, UINT16, UINT32, UINT64, BOOL, DOUBLE,
      COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16]}
    formats: [ND, NCHW, NHWC, HWCN, NDHWC, NCDHW]
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], formats: [ND, NCHW, NHWC, HWCN, NDHWC, NCDHW], rank: [0, 1]}
  out:
    out: tensor
    like: self
    rank: [0, 8]
    strided: false
    dtype: self.dtype
    format: self.format
    shape: replaced(self.shape, dim, index.numel)
rules:
  one-index-for-0d:
    holds: index.shape == [1]
    when: self.rank == 0
    says: a 0-d self has an index of shape [1]
    witness: {self: "[]", index: "[2]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, dim-in-range, index-rank-max, self-rank-max]
draw:
  index: "[1] if self.rank == 0 else [] if chance(0.1) else [resized(places)]"
  index.format: pick([ND, ND, lead.format])
independent:
  - {self: "other_axes(self, dim)", out: "other_axes(out, dim)"}
  - {index: 0, out: dim}
aten: index_select(self, dim, index)
oracle: index.index_select(self, dim, index)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    dim: 1
    index: {shape: [2], dtype: INT32, data: [1, 0]}
    out: {shape: [3, 2], dtype: FLOAT}
  result: {out: [2, 1, 5, 4, 8, 7]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
earlier:
  "8.5":
    products: [a3, a2]
    params: {index: {strided: true}}
