format: 1
op: aclnnIndexAddV2
extends: indexed_axis
page: ops-nn/index/inplace_scatter_add/docs/aclnnIndexAddV2.md
header: aclnn_index_add_v2.h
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
  index: {in: tensor, dtypes: [INT32, INT64], rank: 1, strided: true, values: {unique_over: [0]}}
  source: {in: tensor, like: self, dtype: self.dtype, values: {summed: meeting}}
  alpha: {in: scalar, like: self}
  mode: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  # An element of self, and about as many updates as may meet it, each of which counts alpha times.
  meeting: int(max(abs(alpha.value), 1) * (3 + 2 * index.numel // max(places, 1)))
  may_be_fast: self.rank == 2 and self.dtype in [FLOAT, FLOAT16, BF16, INT32, INT16]
rules:
  dim-not-above-rank: {holds: dim <= self.rank, says: dim is not above the rank of self}
  source-same-rank: {holds: source.rank == self.rank, says: source has as many axes as self}
  other-axes-agree:
    holds: removed(source.shape, dim) == removed(self.shape, dim)
    when: source.rank == self.rank
    says: source has the shape of self but for dim
  index-for-each-slice:
    holds: index.numel == source.shape[dim]
    when: source.rank == self.rank
    says: index has an element for each slice of source along dim
  fast-mode-fits:
    holds: may_be_fast and dim in [0, -2]
    when: mode == 0
    says: in mode 0, self is a matrix of FLOAT, FLOAT16, BF16, INT32 or INT16, and dim is 0 or -2
  alpha-converts:
    holds: castable(alpha, self) and not cast_disputed(alpha, self)
    says: the dtype of alpha converts to that of self
  alpha-fits: {holds: "fits(alpha.value, self)", says: the dtype of self can hold alpha}
  result-castable:
    says: the result converts to the dtype of out
    untestable: out must have the dtype of self, which another row demands
  index-in-range: {says: every index lies within dim, untestable: the first phase cannot read device memory}
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, source-dtype, out-dtype, "*-same-dtype", dim-not-above-rank,
    result-castable, other-axes-agree, index-rank, index-for-each-slice, out-shape, index-in-range,
    fast-mode-fits]
draw:
  fast: lead.dtype in [FLOAT, FLOAT16, BF16, INT32, INT16] and chance(0.8 if lead.rank == 2 else 0.3)
  self: shape(2 if fast and lead.rank > 0 and lead.rank < 8 else lead.rank)
  mode: 0 if fast and may_be_fast else pick([1, 1, 1, 2, -1])
  dim: pick([0, -2]) if mode == 0 else axis(self.rank)
  index: "[resized(places)]"
  source: replaced(self.shape, dim, index.numel)
independent: {"*": "other_axes(self, dim)", index: []}
aten: index_add(self, dim, index, source, alpha=alpha if mode else 1)
oracle: scatter.index_add_in_mode(self, dim, index, source, alpha.value, mode)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: 0
    index: {shape: [4], dtype: INT32, data: [0, 1, 2, 3]}
    source: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1, dtype: FLOAT}
    mode: 0
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 2, 3, 5, 6, 7, 9, 10]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
  dim: The error table names only a dim above the rank, so the other values out of range are open.
  alpha: >-
    The parameter table has "as self" under its format, and no dtypes. It is given those of self. Mode 0
    ignores it unless the deterministic switch is on, so either result passes there.
earlier:
  "9.1": {products: [a3, a2]}
  "8.5": {page: null}
