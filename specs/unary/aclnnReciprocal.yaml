format: 1
op: aclnnReciprocal
extends: aclnn
page: ops-math/math/reciprocal/docs/aclnnReciprocal&aclnnInplaceReciprocal.md
header: aclnn_reciprocal.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 3, 2**-16, 2**14, 2**126]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    format: self.format
    shape: self.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(self)
    says: a complex input has a complex output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", self-rank-max, out-same-format, out-shape]
independent: elementwise
aten: reciprocal(self)
oracle: transcendental.reciprocal(self, out)
example:
  args:
    self: {shape: [1, 2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [1, 2, 4], dtype: FLOAT}
  result: {out: [inf, 1, 0.5, 0.3333333, 0.25, 0.2, 0.1666667, 0.1428571]}
earlier:
  "8.5": {products: [950, a3, a2]}
