format: 1
op: aclnnTan
extends: aclnn
page: ops-math/math/tan/docs/aclnnTan&aclnnInplaceTan.md
header: aclnn_tan.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16, COMPLEX64]}
    rank: [0, 8]
    strided: true
    values: {points: circular_points()}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: self.shape
let:
  accurate_to: 65504 if product == 'a3' else inf
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  out-castable: castable(self, out)
  promotable: promote(self, out) is not null
  no-timeout:
    holds: self.numel <= 1000000 or prod(self.shape[-2:]) >= 16
    products: [a3]
    says: past 1,000,000 elements, the last two axes hold at least 16
    witness: {self: [250001, 2, 2]}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-castable, promotable, "*-rank-max", out-shape]
independent: elementwise
aten: tan(self)
oracle: transcendental.tan(self, out, accurate_to)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1.557408, -2.18504, -0.1425465, 1.157821]}
errata:
  timeout: >-
    The page warns that a very large tensor with short last axes may time out on A3, and gives no size.
    The limit is that of the same warning on the page of aclnnLog.
earlier:
  "8.5": {products: [a3, a2]}
