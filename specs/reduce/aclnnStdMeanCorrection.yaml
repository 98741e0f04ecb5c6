format: 1
op: aclnnStdMeanCorrection
extends: over_axes_or_all
page: ops-math/math/reduce_std_with_mean/docs/aclnnStdMeanCorrection.md
header: aclnn_std_mean_correction.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {averaged: "self.numel // max(meanOut.numel, 1)"}
  dim: {in: int_array, optional: true}
  correction: {in: int64}
  keepdim: {in: bool}
  stdOut: &statistic {out: tensor, like: self, dtype: self.dtype, shape: "reduced(self.shape, dim, keepdim)"}
  meanOut: *statistic
rules:
  scalar-has-no-axis:
    holds: not dim
    when: self.rank == 0
    says: dim names no axis of a 0-d tensor, for which the page's range is empty
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range, dim-distinct, "*-shape"]
compared: [scalar-has-no-axis, "*-same-dtype"]
draw:
  dim: pick([null, []]) if self.rank == 0 or chance(0.2) else axes(self.rank)
  correction: pick([1, 1, 1, 0, 0, 0, 2, 5, -1])
independent:
  self: other_axes(self, dim)
  stdOut: other_axes(stdOut, dim) if keepdim else axes_of(stdOut)
  meanOut: other_axes(meanOut, dim) if keepdim else axes_of(meanOut)
aten:
  call: std_mean.correction(self, dim, correction=correction, keepdim=keepdim)
  when: self.numel > correction * stdOut.numel  # with no degree of freedom left, it prints a warning
oracle: spread.variance_and_mean(self, dim, correction, root=true)
example:
  args:
    self:
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    dim: [1]
    correction: 1
    keepdim: false
    stdOut: {shape: [2, 4], dtype: FLOAT}
    meanOut: {shape: [2, 4], dtype: FLOAT}
  result: {stdOut: [4, 4, 4, 4, 4, 4, 4, 4], meanOut: [5, 6, 7, 8, 17, 18, 19, 20]}
earlier:
  "8.5": {products: [a3, a2]}
