format: 1
op: aclnnIndexAdd
extends: indexed_axis
page: ops-nn/index/inplace_scatter_add/docs/aclnnIndexAdd.md
header: aclnn_index_add.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT32, INT16, INT8, UINT8, DOUBLE, INT64, BOOL, BF16]
    rank: [1, 8]
    strided: true
    values: {summed: meeting}
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 1], strided: true, values: {unique_over: [0]}}
  source: {in: tensor, like: self, rank: [0, 8], strided: false, dtype: self.dtype, values: {summed: meeting}}
  alpha: {in: scalar, dtypes: [FLOAT, FLOAT16, INT32, INT16, INT8, UINT8, DOUBLE, INT64, BOOL, BF16]}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: self.shape}
let:
  # An element of self, and about as many updates as may meet it, each of which counts alpha times.
  meeting: int(max(abs(alpha.value), 1) * (3 + 2 * index.numel // max(places, 1)))
rules:
  dim-not-above-rank: {holds: dim <= self.rank, says: dim is not above the rank of self}
  source-same-rank: {holds: source.rank == self.rank, says: source has as many axes as self}
  other-axes-agree:
    holds: removed(source.shape, dim) == removed(self.shape, dim)
    when: source.rank == self.rank
    says: source has the shape of self but for dim
  index-for-each-slice:
    holds: index.numel == (source.shape[dim] if source.rank > 0 else 1)
    when: source.rank == self.rank
    says: index has an element for each slice of source along dim
  alpha-converts:
    holds: castable(alpha, self) and not cast_disputed(alpha, self)
    says: the dtype of alpha converts to that of self
  alpha-fits: {holds: "fits(alpha.value, self)", says: the dtype of self can hold alpha}
  result-castable:
    says: the result converts to the dtype of out
    untestable: out must have the dtype of self, which another row demands
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, source-dtype, out-dtype, "*-same-dtype", dim-not-above-rank,
    result-castable, other-axes-agree, index-rank-max, index-for-each-slice, out-shape]
draw:
  index: "[] if self.rank == 0 or chance(0.1) else [resized(places)]"
  source: replaced(self.shape, dim, index.numel)
independent: {"*": "other_axes(self, dim)", index: []}
aten: index_add(self, dim, index, source, alpha=alpha)
oracle: scatter.index_add(self, dim, index, source, alpha.value)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    index: {shape: [4], dtype: INT32, data: [0, 1, 2, 3]}
    source: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 2, 3, 5, 6, 7, 9, 10]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
  dim: The error table names only a dim above the rank, so the other values out of range are open.
  alpha: The parameter table has "as self" under its format, and no dtypes. It is given those of self.
earlier:
  "9.0": {products: [a3, a2]}
