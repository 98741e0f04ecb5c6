format: 1
op: aclnnMaxV2
extends: over_axes_or_all
page: ops-math/math/reduce_max/docs/aclnnMaxV2.md
header: aclnn_max_v2.h
products: [950, a3, a2, 310p, 910]
rename: {dim: dims}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  dims: {in: int_array}
  keepDims: {in: bool}
  noopWithEmptyDims: {in: bool}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    shape: self.shape if unchanged else reduced(self.shape, dims, keepDims)
let:
  unchanged: noopWithEmptyDims and len(dims) == 0
rules:
  scalar-has-no-axis:
    holds: not dims
    when: self.rank == 0
    says: dims names no axis of a 0-d tensor, for which the page's range is empty
  reduced-axis-not-empty:
    holds: all(self.shape[axis] > 0 for axis in reduced_axes(self.rank, dims))
    when: self.rank > 0 and not unchanged
    says: no axis that is reduced has size 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dims-in-range, dims-distinct]
compared: [scalar-has-no-axis]
draw:
  dims: "[] if self.rank == 0 or chance(0.25) else axes(self.rank)"
independent:
  self: axes_of(self) if unchanged else other_axes(self, dims)
  out: other_axes(out, dims) if keepDims and not unchanged else axes_of(out)
aten:
  - {call: clone(self), when: unchanged}
  - {call: "amax(self, dims, keepDims)"}
oracle: reduce.amax_or_same(self, dims, unchanged)
piecewise: {call: "long_lines.amax(self, dims)", when: not unchanged}
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dims: [0]
    keepDims: false
    noopWithEmptyDims: false
    out: {shape: [2], dtype: FLOAT}
  result: {out: [6, 7]}
errata:
  constraint: It rules out a reduced axis that "is 0". The example reduces the first, so its size is meant.
earlier:
  "8.5": {products: [a3, a2]}
