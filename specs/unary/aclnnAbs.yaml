format: 1
op: aclnnAbs
extends: aclnn
page: ops-math/math/abs/docs/aclnnAbs.md
header: aclnn_abs.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX32, COMPLEX64]
    except: {310p 910: [BF16, COMPLEX32, COMPLEX64]}
    rank: [0, 8]
    strided: true
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    dtype: FLOAT if self.dtype == COMPLEX64 else FLOAT16 if self.dtype == COMPLEX32 else self.dtype
    shape: self.shape
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format, self-rank-max, out-shape, out-same-dtype]
independent: elementwise
aten: abs(self)
oracle: unary.absolute(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, -1, -1, -2, 2, -2, -3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 1, 1, 2, 2, 2, 3, 3]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self: {lacks: {950 a3 a2: [COMPLEX32]}}}
