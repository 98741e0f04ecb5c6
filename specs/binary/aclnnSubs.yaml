format: 1
op: aclnnSubs
extends: promoted_scalar
page: ops-math/math/sub/docs/aclnnSubs&aclnnInplaceSubs.md
header: aclnn_sub.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  alpha: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: [self-dtype, promotable, out-castable, alpha-castable, out-shape, "*-rank"]
independent: elementwise
aten: sub.Scalar(self, other, alpha)
oracle: binary.subtract(self, other, alpha, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [-2.4, -1.4, -0.4, 0.6, 1.6, 2.6, 3.6, 4.6]}
errata:
  alpha: The summary says that alpha scales the minuend. In the formula it scales other.
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: product == '950'}
    rules: {promotion-agreed: {products: [a3, a2]}}
