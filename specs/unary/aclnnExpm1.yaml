format: 1
op: aclnnExpm1
extends: aclnn
page: ops-math/math/expm1/docs/aclnnExpm1&aclnnInplaceExpm1.md
header: aclnn_expm1.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT64, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 0.0001, -0.00001, 2**-24, -2**-30, 0.6931471805599453, 11.09, -17.3, 88.72]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-castable, out-shape]
independent: elementwise
aten: expm1(self)
oracle: transcendental.expm1(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1.718282, 6.389056, 19.08554, 53.59815, 147.4132, 402.4288, 1095.633]}
earlier:
  "8.5": {products: [a3, a2]}
