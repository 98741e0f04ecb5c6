format: 1
op: aclnnTrace
extends: aclnn
page: ops-math/math/trace/docs/aclnnTrace.md
header: aclnn_trace.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX64, COMPLEX128]
    rank: 2
    strided: true
    dims: [rows, columns]
    values: {summed: min(self.shape)}
  out:
    out: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT64]
    rank: 0
    strided: true
    dtype: self.dtype if is_floating(self) else INT64
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank, out-rank, out-same-dtype]
dims:
  diagonal: min(self.shape)
draw:
  out: []
aten: trace(self)
oracle: totals.trace(self, out.dtype)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [], dtype: FLOAT}
  result: {out: [3]}
errata:
  out: The parameter table calls it an input.
earlier:
  "9.1": {products: [a3, a2, 310p, 910]}
