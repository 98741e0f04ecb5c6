format: 1
op: aclnnReal
extends: aclnn
page: ops-math/math/real/docs/aclnnReal.md
header: aclnn_real.h
products: [a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, COMPLEX32, COMPLEX64, COMPLEX128]
    rank: [0, 8]
    strided: true
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE]
    dtype: DOUBLE if self.dtype == COMPLEX128 else FLOAT if self.dtype in [FLOAT, COMPLEX64] else FLOAT16
    shape: self.shape
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format]
independent: elementwise
aten: real(self)
oracle: unary.real(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, -1, -1, -2, 2, -2, -3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, -1, -1, -2, 2, -2, -3, 3]}
errata:
  header: The header gives dtypes for 950, which the page does not support.
earlier:
  "8.5": {products: [a3, a2]}
