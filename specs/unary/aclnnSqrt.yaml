format: 1
op: aclnnSqrt
extends: aclnn
page: ops-math/math/sqrt/docs/aclnnSqrt&aclnnInplaceSqrt.md
header: aclnn_sqrt.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {910: [BF16]}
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
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max"]
independent: elementwise
aten: sqrt(self)
oracle: transcendental.sqrt(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 1, 1.414214, 1.732051]}
earlier:
  "8.5": {products: [950, a3, a2]}
