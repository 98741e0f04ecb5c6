format: 1
op: aclnnStd
extends: over_axes_or_all
page: ops-math/math/reduce_std_v2/docs/aclnnStd.md
header: aclnn_std.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {averaged: "self.numel // max(out.numel, 1)"}
  dim: {in: int_array, optional: true}
  correction: {in: int64}
  keepdim: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "reduced(self.shape, dim, keepdim)"}
rules:
  scalar-has-no-axis:
    holds: not dim
    when: self.rank == 0
    says: dim names no axis of a 0-d tensor, for which the page's range is empty
  dim-dtype: {says: dim holds INT64, untestable: an aclIntArray is always int64}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range, dim-distinct, out-shape]
compared: [scalar-has-no-axis, "*-same-dtype"]
draw:
  dim: pick([null, []]) if self.rank == 0 or chance(0.2) else axes(self.rank)
  correction: pick([1, 1, 1, 0, 0, 0, 2, 5, -1])
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten:
  call: std.correction(self, dim, correction=correction, keepdim=keepdim)
  when: self.numel > correction * out.numel  # with no degree of freedom left, it prints a warning
oracle: spread.deviation(self, dim, correction)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [2, 3, 5, 8, 4, 12, 6, 7]}
    dim: [0]
    correction: 1
    keepdim: false
    out: {shape: [2], dtype: FLOAT}
  result: {out: [1.7078251, 3.6968455]}
earlier:
  "8.5": {products: [950, a3, a2]}
