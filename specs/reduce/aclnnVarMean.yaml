format: 1
op: aclnnVarMean
extends: over_axes_or_all
page: ops-math/math/reduce_var/docs/aclnnVarMean.md
header: aclnn_var_mean.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {averaged: "self.numel // max(meanOut.numel, 1)"}
  dim: {in: int_array, optional: true}
  correction: {in: int64}
  keepdim: {in: bool}
  varOut: &statistic
    {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, shape: "reduced(self.shape, dim, keepdim)"}
  meanOut: *statistic
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank-max, dim-in-range, dim-distinct, "*-shape"]
compared: [self-rank-min, "*-same-dtype"]
draw:
  dim: pick([null, []]) if self.rank == 0 or chance(0.2) else axes(self.rank)
  correction: pick([1, 1, 1, 0, 0, 0, 2, 5, -1])
independent:
  self: other_axes(self, dim)
  varOut: other_axes(varOut, dim) if keepdim else axes_of(varOut)
  meanOut: other_axes(meanOut, dim) if keepdim else axes_of(meanOut)
aten:
  call: var_mean.correction(self, dim, correction=correction, keepdim=keepdim)
  when: self.numel > correction * varOut.numel  # with no degree of freedom left, it prints a warning
oracle: spread.variance_and_mean(self, dim, correction)
example:
  args:
    self: {shape: [2, 4], dtype: FLOAT, data: [0, 1.1, 2, 3, 4, 5, 6, 7]}
    dim: [1]
    correction: 1
    keepdim: true
    varOut: {shape: [2, 1], dtype: FLOAT}
    meanOut: {shape: [2, 1], dtype: FLOAT}
  result: {varOut: [1.6358333, 1.6666667], meanOut: [1.525, 5.5]}
errata:
  self.rank: The table gives both 0 to 8 and 1 to 8 axes, so a 0-d tensor is open.
  meanOut: The parameter table puts it before varOut, and the prototype after.
earlier:
  # No list on the page has BF16, but there is none for a2, nor for the outputs on 950.
  "8.5":
    products: [950, a3, a2]
    params:
      self: {rank: [0, 8], lacks: {950 a3: [BF16]}, unclear: {a2: [BF16]}}
      varOut meanOut: {lacks: {a3: [BF16]}, unclear: {950 a2: [BF16]}}
    rules:
      scalar-has-no-axis:
        holds: not dim
        when: self.rank == 0
        says: dim names no axis of a 0-d tensor, for which the page's range is empty
    compared: [scalar-has-no-axis, "*-unclear", "*-same-dtype"]
