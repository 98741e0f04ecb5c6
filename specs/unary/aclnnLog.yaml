format: 1
op: aclnnLog
extends: aclnn
page: ops-math/math/log/docs/aclnnLog&aclnnInplaceLog.md
header: aclnn_log.h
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
  no-timeout:
    holds: self.numel <= 1000000 or prod(self.shape[-2:]) >= 16
    says: past 1,000,000 elements, the last two axes hold at least 16
    witness: {self: [250001, 2, 2]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-castable, complex-kept]
compared: ["*-rank-min"]
independent: elementwise
aten: log(self)
oracle: transcendental.log(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [-inf, 0, 0.6931472, 1.098612, 1.386294, 1.609438, 1.791759, 1.94591]}
