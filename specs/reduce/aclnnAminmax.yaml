format: 1
op: aclnnAminmax
extends: over_axes
page: ops-math/math/reduce_min/docs/aclnnAminmax.md
header: aclnn_aminmax.h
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
  minOut: &extreme
    {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: "reduced(self.shape, dim, keepDim)"}
  maxOut: *extreme
rules:
  reduced-axis-not-empty:
    holds: self.shape[dim[0]] > 0
    when: len(dim) == 1 and self.rank > 0
    says: a single axis in dim does not have size 0
  whole-tensor-not-empty:
    holds: self.numel > 0
    when: len(dim) != 1
    says: self is not empty, unless dim names exactly one axis
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, "*-same-dtype", "*-rank-max", dim-in-range, reduced-axis-not-empty, whole-tensor-not-empty]
independent:
  self: other_axes(self, dim)
  minOut: other_axes(minOut, dim) if keepDim else axes_of(minOut)
  maxOut: other_axes(maxOut, dim) if keepDim else axes_of(maxOut)
aten:  # which reduces one axis or all
  - {call: "aminmax(self, dim=dim[0], keepdim=keepDim)", when: len(dim) == 1}
  - {call: "aminmax(self, keepdim=keepDim)", when: "len(dim) in [0, self.rank]"}
oracle: reduce.aminmax(self, dim)
piecewise: long_lines.aminmax(self, dim)
example:
  args:
    self: {shape: [2, 3, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: [0]
    keepDim: true
    minOut: {shape: [1, 3, 2], dtype: FLOAT}
    maxOut: {shape: [1, 3, 2], dtype: FLOAT}
  result: {minOut: [0, 1, 2, 3, 4, 5], maxOut: [6, 7, 8, 9, 10, 11]}
errata:
  keepDim: The parameter table spells it keepdim.
  minOut: The parameter table calls it an input.
earlier:
  "8.5": {products: [a3, a2]}
