format: 1
op: aclnnSign
extends: aclnn
page: ops-math/math/sign/docs/aclnnSign.md
header: aclnn_sign.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT32, INT64, BOOL]
    rank: [1, 8]
    strided: true
    values: {points: [0]}
  result: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", result-shape, result-same-dtype]
compared: ["*-rank-min"]
independent: elementwise
aten:
  - {call: sign(self), when: not is_complex(self)}
  - sgn(self)
oracle: unary.sign(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    result: {shape: [4, 2], dtype: FLOAT}
  result: {result: [1, 1, 1, 1, 1, 1, 1, 1]}
errata:
  formula: The complex formula has no imaginary unit. The result is self / |self|, and 0 at 0.
  self.dtypes: The list for 950 is given only for result, which has the dtype of self.
