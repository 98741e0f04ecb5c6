format: 1
op: aclnnLog2
extends: aclnn
page: ops-math/math/log/docs/aclnnLog2&aclnnInplaceLog2.md
header: aclnn_log2.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: [1, 8]
    strided: true
    values: {points: logarithm_points()}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    strided: false
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-castable, complex-kept]
compared: ["*-rank-min"]
independent: elementwise
aten: log2(self)
oracle: transcendental.log2(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [-inf, 0, 1, 1.584963, 2, 2.321928, 2.584963, 2.807355]}
