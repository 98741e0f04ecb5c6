format: 1
op: aclnnSinh
extends: aclnn
page: ops-math/math/sinh/docs/aclnnSinh&aclnnInplaceSinh.md
header: aclnn_sinh.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    # From 11.1, 88.8 and 710, exp overflows a little before the result does.
    values: {points: [0, 1, 11.1, -11.78, 88.8, -89.4, 710]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  promotable: promote(self, out) is not null
  not-empty: self.numel > 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max", promotable]
compared: [not-empty]
# PyTorch's kernel overflows with exp.
independent: elementwise
aten: {call: sinh(self), up_to: 709 if self.dtype == DOUBLE else 88.5}
oracle: transcendental.sinh(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1.175201, 3.62686, 10.01787, 27.28992]}
errata:
  empty: The header asks for a shape that is not empty, and the page is silent.
earlier:
  "8.5": {products: [a3, a2]}
