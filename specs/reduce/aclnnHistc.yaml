format: 1
op: aclnnHistc
extends: aclnn
page: ops-math/math/histogram_v2/docs/aclnnHistc.md
header: aclnn_histc.h
products: [950, a3, a2, 310p, 910]
deterministic: [a3, a2, 310p, 910]
deterministic_on_request: [950]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT8, INT16, INT32, INT64, UINT8]
    rank: [0, 8]
    strided: true
    dims: [elements...]
  bins: {in: int64}
  min: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]}
  max: {in: scalar, like: min}
  out: {out: tensor, like: self, rank: 1, dims: [bins]}
rules:
  bins-positive: {holds: bins > 0, says: bins is above 0}
  limits-ordered: {holds: not min.value > max.value, says: min is not above max, witness: {limits: [3, 1]}}
  limits-fit:
    holds: fits(min.value, self) and fits(max.value, self)
    says: self's dtype can hold both limits, since the page does not say in which dtype they apply
    witness: {self.dtype: INT32, min.dtype: FLOAT, limits: [0.5, 8]}
  out-size: {holds: out.numel == bins, says: out has bins elements}
  convertible:
    says: the dtypes of self and out convert one way or the other
    untestable: of any two dtypes that they may have, one converts to the other
  converts-both-ways:
    holds: is_float(self) == is_float(out)
    says: self and out are both real or both integers, since page and header convert in opposite directions
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, "*-format", convertible, bins-positive, limits-ordered, out-rank,
    self-rank-max, out-size]
compared: [converts-both-ways]
draw:
  bins: pick([1, 2, 3, 16, 64, 100, size(1), size(1)])
  limits: >-
    pick([[0, 0], [0, 0], [5, 5], [0, 64], [0, 100], [1, 9], [0, 127]] + [[-8, 8], [-100, 27]] * (self.dtype
    != UINT8) + [[0, 1], [-1, 1], [-2.5, 0.75], [0.1, 0.9], [1000, 1064]] * is_float(self))
  min: limits[0]
  max: limits[1]
  out: "[bins]"
  wide: FLOAT if is_float(self) else pick([INT32, INT64])
  # A byte holds only small counts.
  out.dtype: wide if chance(0.3) or (item_size(self) == 1 and self.numel > 200) else self.dtype
data: histogram.across_the_bins(self, bins, min.value, max.value)
aten: histc(self, bins, min, max)
oracle: histogram.histc(self, bins, min.value, max.value, out)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    bins: 3
    min: {value: 1, dtype: FLOAT}
    max: {value: 9, dtype: FLOAT}
    out: {shape: [3], dtype: FLOAT}
  result: {out: [3, 3, 3]}
errata:
  edges: The page does not say to which bin an inner edge belongs. It opens the next, as in any histogram.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5": {products: [950, a3, a2]}
