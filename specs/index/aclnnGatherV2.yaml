format: 1
op: aclnnGatherV2
extends: indexed_axis
page: ops-nn/index/gather_v2/docs/aclnnGatherV2.md
header: aclnn_gather_v2.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [1, 8], strided: true}
  out:
    out: tensor
    like: self
    strided: false
    dtype: self.dtype
    shape: self.shape[:along] + index.shape + self.shape[along + 1:]
rules:
  out-shape:
    holds: out.shape == self.shape[:along] + index.shape + self.shape[along + 1:]
    when: index.rank > 0 and self.rank > 0
    says: out has the shape of self, with that of index in place of dim
  index-for-0d:
    holds: out.shape == index.shape
    when: self.rank == 0
    says: for a 0-d self, out has the shape of index
    witness: {self: "[]", index: "[1]", out: "[2]"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, dim-in-range, self-rank-max, index-rank-max, out-same-dtype, out-shape]
dims: {indices: index.numel}
draw:
  index_rank: min(pick([1, 1, 1, 2, 2, 3, between(1, 8)]), 9 - max(self.rank, 1))
  index: "[between(1, 2) for _ in range(index_rank - 1)] + [resized(places)]"
independent:
  - {self: "range(along)", out: "range(along)"}
  - {self: "range(along + 1 - self.rank, 0)", out: "range(along + 1 - self.rank, 0)"}
  - {index: range(index.rank), out: "range(along, along + index.rank)"}
aten: index.Tensor(self, [null for _ in range(along)] + [index])
oracle: indexing.gather_slices(self, dim, index)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    dim: 0
    index: {shape: [2, 2], dtype: INT64, data: [0, 1, 0, 1]}
    out: {shape: [2, 2, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 0, 1, 2, 3]}
errata:
  index: >-
    The example has the indices -2 and -1, which the table forbids. None is negative here. The text counts a
    0-d index as one of size 1, and the table wants an axis, so that is open.
earlier:
  "8.5": {products: [a3, a2]}
