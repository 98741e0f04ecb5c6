format: 1
op: aclnnLog1p
extends: aclnn
page: ops-math/math/log1p/docs/aclnnLog1p&aclnnInplaceLog1p.md
header: aclnn_log1p.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [-1, 0, 1, 0.0001, -0.00001, 2**-24, -2**-30]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  promotable: promote(self, out) is not null
  not-empty: self.numel > 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", promotable]
compared: [not-empty]
independent: elementwise
aten: log1p(self)
oracle: transcendental.log1p(self, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.6931472, 1.098612, 1.386294, 1.609438, 1.791759, 1.94591, 2.079442]}
errata:
  empty: The header asks for a shape that is not empty, and the page is silent.
earlier:
  "8.5": {products: [950, a3, a2]}
