format: 1
op: aclnnAmin
extends: over_axes
page: ops-math/math/reduce_min/docs/aclnnAmin.md
header: aclnn_amin.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int_array}
  keepDim: {in: bool}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: "reduced(self.shape, dim, keepDim)"}
rules:
  dim-dtype: {says: dim holds INT64, untestable: an aclIntArray is always int64}
  reduced-axis-not-empty:
    holds: all(self.shape[axis] > 0 for axis in dim)
    when: self.rank > 0
    says: no axis in dim has size 0
  whole-tensor-not-empty:
    holds: self.numel > 0
    when: len(dim) == 0
    says: an empty dim, which reduces every axis, is not used on an empty tensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank-max", dim-in-range, dim-distinct, reduced-axis-not-empty]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepDim else axes_of(out)
aten: amin(self, dim, keepDim)
oracle: reduce.amin(self, dim)
piecewise: long_lines.amin(self, dim)
example:
  args:
    self: {shape: [2, 3, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: [0, 2]
    keepDim: true
    out: {shape: [1, 3, 1], dtype: FLOAT}
  result: {out: [0, 2, 4]}
errata:
  out: The parameter table calls it an input.
earlier:
  "8.5": {products: [a3, a2]}
