format: 1
op: aclnnAcosh
extends: aclnn
page: ops-math/math/acosh/docs/aclnnAcosh&aclnnInplaceAcosh.md
header: aclnn_acosh.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    unclear: {a2: [BF16], a2 310p 910: [COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]}
    rank: [0, 8]
    strided: true
    values: {points: [1, -1, 0, 2, 256, 2**64]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    unclear: {a2: [BF16], a2 310p 910: [COMPLEX64, COMPLEX128]}
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, out-castable, complex-kept]
compared: ["*-unclear"]
independent: elementwise
aten: acosh(self)
oracle: transcendental.acosh(self, out)
example:
  args:
    self: {shape: [4, 1], dtype: FLOAT, data: [1.3192, 1.9915, 1.9674, 1.7151]}
    out: {shape: [4, 1], dtype: FLOAT}
  result: {out: [0.7791415, 1.312036, 1.297928, 1.134141]}
errata:
  self.dtypes: A note grants the further dtypes to A3 alone, while the header names them for every product.
earlier:
  "8.5": {products: [a3, a2]}
