format: 1
op: aclnnReduceNansum
extends: over_axes_or_all
page: ops-math/math/reduce_nansum/docs/aclnnReduceNansum.md
header: aclnn_reduce_nansum.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: [0, 8]
    strided: true
    values:
      summed: self.numel // max(out.numel, 1)
      often: "[nan] if is_float(self) else null"
  dim: {in: int_array}
  keepDim: {in: bool}
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, dtype: dtype, shape: "reduced(self.shape, dim, keepDim)"}
rules:
  scalar-has-no-axis:
    holds: not dim
    when: self.rank == 0
    says: dim names no axis of a 0-d tensor, for which the page's range is empty
  conversion-defined:
    holds: castable(self, dtype) and not cast_disputed(self, dtype)
    says: self's dtype converts to dtype beyond dispute
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, dim-in-range, dim-distinct, "*-rank-max", out-same-dtype, out-shape]
compared: [scalar-has-no-axis, conversion-defined]
draw:
  dim: "[] if self.rank == 0 or chance(0.2) else axes(self.rank)"
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepDim else axes_of(out)
aten: nansum(self, dim, keepDim, dtype=dtype)
oracle: totals.without_nan(self, dim, dtype)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dim: [0]
    keepDim: false
    dtype: FLOAT
    out: {shape: [2], dtype: FLOAT}
  result: {out: [12, 16]}
earlier:
  "9.1": {products: [a3, a2]}
  "8.5":
    errata:
      dim: Its range includes the rank itself, which names no axis.
