format: 1
op: aclnnPdist
extends: row_distances
page: ops-math/math/pdist/docs/aclnnPdist.md
header: aclnn_pdist.h
products: [a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT16, FLOAT], rank: 2, strided: true}
  p: {in: float, nonfinite: true}
  out: {out: tensor, like: self, rank: 1, dtype: self.dtype, shape: "[pairs]"}
rules:
  p-range: {holds: p >= 0, says: p is neither negative nor NaN}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, "*-rank", out-shape, p-range]
draw:
  p: pick(orders)
aten: _pdist_forward(self, p)
oracle: distances.within(self, p)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    p: 2
    out: {shape: [3], dtype: FLOAT}
  result: {out: [5.1961524, 10.392305, 5.1961524]}
errata:
  formula: Its first form adds the sizes of the differences whatever p is. The second is the p-norm.
earlier:
  "8.5": {products: [a3, a2]}
