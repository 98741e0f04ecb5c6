format: 1
op: aclnnRsqrt
extends: aclnn
page: ops-math/math/rsqrt/docs/aclnnRsqrt&aclnnInplaceRsqrt.md
header: aclnn_rsqrt.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 2, 4]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape]
independent: elementwise
aten: rsqrt(self)
oracle: transcendental.rsqrt(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1, 0.7071068, 0.5773503, 0.5]}
earlier:
  "8.5": {products: [950, a3, a2]}
