format: 1
op: aclnnVar
extends: over_axes_or_all
page: ops-math/math/reduce_var/docs/aclnnVar.md
header: aclnn_var.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {averaged: "self.numel // max(out.numel, 1)"}
  dim: {in: int_array, optional: true}
  unbiased: {in: bool}
  keepdim: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "reduced(self.shape, dim, keepdim)"}
rules:
  scalar-has-no-axis:
    holds: not dim
    when: self.rank == 0
    says: dim names no axis of a 0-d tensor, for which the page's range is empty
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank-max, dim-in-range, dim-distinct, out-shape]
compared: [scalar-has-no-axis, "*-same-dtype"]
draw:
  dim: pick([null, []]) if self.rank == 0 or chance(0.2) else axes(self.rank)
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten:
  call: var.correction(self, dim, correction=int(unbiased), keepdim=keepdim)
  when: self.numel > int(unbiased) * out.numel  # with no degree of freedom left, it prints a warning
oracle: spread.variance(self, dim, int(unbiased))
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [0, 1.1, 2, 3, 4, 5, 6, 7]}
    dim: [1]
    unbiased: false
    keepdim: true
    out: {shape: [2, 1], dtype: FLOAT}
  result: {out: [1.226875, 1.25]}
earlier:
  "8.5": {products: [950, a3, a2]}
