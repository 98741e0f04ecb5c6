format: 1
op: aclnnGatherV3
extends: indexed_axis
page: ops-nn/index/gather_v2/docs/aclnnGatherV3.md
header: aclnn_gather_v3.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64]
    unclear: {950 a3 a2: [BF16, COMPLEX128]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [1, 8], strided: true}
  batchDims: {in: int64}
  mode: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, shape: gathered}
let:
  gathered: self.shape[:along] + index.shape[batchDims:] + self.shape[along + 1:]
rules:
  out-as-the-row-says:
    holds: out.shape == gathered
    when: dim == 0 and batchDims == 0 and index.rank > 0 and self.rank > 0
    says: for dim 0, out has the shape of self with that of index in place of the first axis
  batchDims-in-range:
    holds: 0 <= batchDims <= min(along, index.rank)
    says: batchDims lies between 0 and dim, and is not above the rank of index
  batches-agree:
    holds: index.shape[:batchDims] == self.shape[:batchDims]
    when: 0 < batchDims <= index.rank
    says: index has the first batchDims axes of self
    witness: {self: "[2, 3]", dim: 1, batchDims: 1, index: "[3, 2]"}
  batches-before-dim:
    holds: dim >= 0
    when: batchDims > 0
    says: with batches dim is not negative, or the range of batchDims would be empty
    witness: {self: "[2, 3]", dim: -1, batchDims: 1, index: "[2, 4]"}
  first-axis-only: {holds: dim == 0 and batchDims == 0, products: [a3, a2], says: dim and batchDims are 0}
  mode-supported: {holds: mode == 1, says: "mode is 1, the only one that is supported for now"}
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, self-rank-max, index-rank-max, out-same-dtype, out-as-the-row-says]
compared: ["*-unclear", first-axis-only, batches-before-dim, mode-supported]
dims: {indices: "prod(index.shape[batchDims:])"}
draw:
  dim: axis(self.rank) if product == '950' else 0
  batchDims: between(0, dim) if dim > 0 else 0
  mode: 1
  own_axes: min(pick([1, 1, 1, 2, 2, 3, between(1, 8)]), 9 - max(self.rank, 1))
  index: >-
    self.shape[:batchDims]
    + ([] if batchDims and chance(0.1) else [between(1, 2) for _ in range(own_axes - 1)] + [resized(places)])
independent:
  - {self: "range(along + 1 - self.rank, 0)", out: "range(along + 1 - self.rank, 0)"}
  - {self: "range(batchDims, along)", out: "range(batchDims, along)"}
  - {"*": range(batchDims)}
  - {index: "range(batchDims, index.rank)", out: "range(along, along + index.rank - batchDims)"}
aten: {call: "index.Tensor(self, [null for _ in range(along)] + [index])", when: batchDims == 0}
oracle: indexing.gather_in_batches(self, along, index, batchDims)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    dim: 0
    index: {shape: [2, 2], dtype: INT64, data: [1, 0, 0, 1]}
    batchDims: 0
    mode: 1
    out: {shape: [2, 2, 2], dtype: FLOAT}
  result: {out: [2, 3, 0, 1, 0, 1, 2, 3]}
errata:
  self: The header lists BF16 and COMPLEX128 too, which are open.
  out: >-
    With N batch axes the table gives it index[N+1:], which has no room for the gathers that the text
    describes. It is read as index[N:]. The error row describes dim 0 alone, so other wrong shapes are open.
earlier:
  "8.5": {products: [a3, a2]}
