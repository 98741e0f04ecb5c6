format: 1
op: aclnnCosh
extends: aclnn
page: ops-math/math/cosh/docs/aclnnCosh&aclnnInplaceCosh.md
header: aclnn_cosh.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    unclear: {a2: [BF16], a2 310p 910: [COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]}
    rank: [0, 8]
    strided: true
    # From 11.1, 88.8 and 710, exp overflows a little before the result does.
    values: {points: [0, 1, 11.1, -11.78, 88.8, -89.4, 710]}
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
  promotable: promote(self, out) is not null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, self-rank-max]
compared: ["*-unclear"]
# PyTorch's kernel overflows with exp.
independent: elementwise
aten: {call: cosh(self), up_to: 709 if self.dtype == DOUBLE else 88.5}
oracle: transcendental.cosh(self, out)
example:
  args:
    self: {shape: [8], dtype: FLOAT, data: [0, 1.1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [8], dtype: FLOAT}
  result: {out: [1, 1.668519, 3.762196, 10.06766, 27.30823, 74.20995, 201.7156, 548.317]}
errata:
  self.dtypes: A note grants the further dtypes to A3 alone, while the header names them for every product.
earlier:
  "8.5": {products: [a3, a2]}
