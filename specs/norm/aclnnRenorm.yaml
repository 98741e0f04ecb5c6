format: 1
op: aclnnRenorm
extends: aclnn
page: ops-nn/norm/renorm/docs/aclnnRenorm&aclnnInplaceRenorm.md
header: aclnn_renorm.h
products: [950, a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, rank: [2, 8], strided: true}
  p: {in: scalar, dtypes: [FLOAT], nonfinite: true}
  dim: {in: int64}
  maxNorm: {in: scalar, dtypes: [FLOAT]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  count: self.numel // max(self.shape[dim], 1)
rules:
  p-not-negative: {holds: not p.value < 0, says: p is not negative}
  p-positive: {holds: p.value > 0, when: not p.value < 0, says: p is above 0, witness: {p: 0}}
  dim-in-range: {holds: "in_range(dim, self.rank)", says: dim is an axis of self}
  maxNorm-not-negative: {holds: not maxNorm.value < 0, says: maxNorm is not negative}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, out-shape, out-same-dtype, "*-not-negative", dim-in-range, self-rank]
dims:
  rows: self.shape[dim]
  reduced: count
draw:
  p: pick([2, 2, 2, 1, 1, 3, 0.5, 1.5, inf])
  dim: axis(self.rank)
  # Near the norm of ordinary data, some slices are scaled and others kept.
  usual: 2 if p.value == inf else 0.9 * count ** (1 / max(p.value, 0.5))
  maxNorm: usual * pick([1, 1, 1, 0.5, 0.1, 4]) if chance(0.95) else 0
independent: "[dim]"
aten: renorm(self, p, dim, maxNorm)
oracle: renorm.slices(self, p.value, dim, maxNorm.value)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3]}
    p: {value: 1, dtype: FLOAT}
    dim: -1
    maxNorm: {value: 5, dtype: FLOAT}
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [0.8333333, 0.8333333, 0.8333333, 1.666667, 1.666667, 1.666667, 2.5, 2.5, 2.5]}
errata:
  p: The page allows 0 and refers to a formula that has no value there. The header refuses it, so it is open.
  formula: It sums over dim. The worked example, which counts here, sums over the other axes.
  eps: It has no value. The 1e-7 of aclnnEmbeddingRenorm may be added to a norm.
earlier:
  "9.0":
    params: {p: {nonfinite: false}}
    draw: {p: "pick([2, 2, 2, 1, 1, 3, 0.5, 1.5])"}
  "8.5": {products: [a3, a2]}
