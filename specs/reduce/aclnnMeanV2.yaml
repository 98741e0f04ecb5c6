format: 1
op: aclnnMeanV2
extends: over_axes_or_all
page: ops-math/math/reduce_mean/docs/aclnnMeanV2.md
header: aclnn_mean.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values:
      averaged: self.numel // max(out.numel, 1)
      points: "[1e39] if self.dtype == 'DOUBLE' else [1, -1]"  # just past float32
  dim: {in: int_array}
  keepDim: {in: bool}
  noopWithEmptyAxes: {in: bool}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    shape: self.shape if unchanged else reduced(self.shape, dim, keepDim)
let:
  unchanged: noopWithEmptyAxes and len(dim) == 0
rules:
  scalar-has-no-axis:
    holds: not dim
    when: self.rank == 0
    says: dim names no axis of a 0-d tensor, for which the page's range is empty
  empty-not-complex:
    holds: not is_complex(out)
    when: self.numel == 0
    says: an empty self does not have a complex result
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", dim-in-range, dim-distinct]
compared: [scalar-has-no-axis]
draw:
  dim: "[] if self.rank == 0 or chance(0.25) else axes(self.rank)"
independent:
  self: axes_of(self) if unchanged else other_axes(self, dim)
  out: other_axes(out, dim) if keepDim and not unchanged else axes_of(out)
aten:
  - {call: clone(self), when: unchanged}
  - {call: "mean.dim(self, dim, keepDim)"}
oracle: totals.mean_or_same(self, dim, unchanged)
piecewise: {call: "long_lines.total(self, dim, mean=true)", when: is_float(self) and not unchanged}
example:
  args:
    self: {shape: [2, 2, 2], dtype: INT64, data: [2, 3, 5, 8, 4, 12, 6, 7]}
    dim: [1]
    keepDim: false
    noopWithEmptyAxes: true
    out: {shape: [2, 2], dtype: INT64}
  result: {out: [3, 5, 5, 9]}
errata:
  formula: It divides by the size of dim, which must be read as the number of elements reduced.
  rounding: The page does not say how an integer mean is rounded, so it may be rounded up or down.
earlier:
  "8.5": {products: [a3, a2]}
