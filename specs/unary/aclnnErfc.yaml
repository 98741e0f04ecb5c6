format: 1
op: aclnnErfc
extends: aclnn
page: ops-math/math/erfc/docs/aclnnErfc&aclnnInplaceErfc.md
header: aclnn_erfc.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT64, BOOL]
    except: {310p 910: [BF16]}
    unclear: {a2: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 0.84375, 1, -1, 2, 3.92, -3.92, 6, 9.2, 26.5]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-castable]
compared: ["*-unclear"]
independent: elementwise
aten: erfc(self)
oracle: transcendental.erfc(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1, 0.1572992, 0.004677735, 2.20905e-05]}
errata:
  self.dtypes: A note grants BF16 to 950 and A3 alone, while the header names it for every product.
earlier:
  "9.1": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
