format: 1
op: aclnnReduceSum
extends: reduce_typed_total
page: ops-math/math/reduce_sum/docs/aclnnReduceSum.md
header: aclnn_reduce_sum.h
rename: {dim: dims, keepDim: keepDims}
params:
  self:
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX64, COMPLEX128]
    values: {summed: "self.numel // max(out.numel, 1)"}
  out: {dtype: dtype}
rules:
  conversion-defined:
    holds: castable(self, dtype)
    says: the conversion document, on which the page is silent, lets self's dtype convert to dtype
errors:
  161002: ["*-dtype", dims-in-range, dims-distinct, out-shape, out-same-dtype]
compared: [dims-given, conversion-defined]
oracle: accumulate.total(self, dims, dtype)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    dims: [0]
    keepDims: false
    dtype: FLOAT
    out: {shape: [2], dtype: FLOAT}
  result: {out: [12, 16]}
errata:
  dims: Its range is empty for the 0-d tensor that the table allows. That counts as having one axis.
