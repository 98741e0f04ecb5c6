format: 1
op: aclnnExp2
extends: aclnn
page: ops-math/math/pow/docs/aclnnExp2&aclnnInplaceExp2.md
header: aclnn_exp2.h
products: [950, a3, a2, 310b, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310b 910: [BF16]}
    rank: [0, 8]
    strided: true
    # Where each dtype overflows, and where it turns subnormal.
    values: {points: [0, 1, 0.5, 16, -14, 31, 63, 128, -126, 1024, -1022]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], shape: self.shape}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-castable, "*-rank-max", out-shape]
independent: elementwise
aten: exp2(self)
oracle: transcendental.exp2(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [1, 2, 4, 8]}
earlier:
  "8.5": {products: [a3, a2]}
