format: 1
op: aclnnIsFinite
extends: aclnn
page: ops-math/math/is_finite/docs/aclnnIsFinite.md
header: aclnn_isfinite.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {910: [BF16]}
    unclear: {950 a3 a2 910: [INT8, INT16, INT32, INT64, UINT8, BOOL]}
    rank: [0, 8]
    strided: true
    values: {often: [nan, inf, -inf]}
  out: {out: tensor, like: self, dtypes: [BOOL], unclear: {}, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: ["*-unclear"]
independent: elementwise
aten: isfinite(self)
oracle: unary.is_finite(self)
errata:
  self.dtypes: The header adds the integers and BOOL.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self: {has: {a3: [BOOL, INT16, INT32, INT64, INT8, UINT8]}}}
    open: [out-rank-max]
