format: 1
op: aclnnIsNegInf
extends: aclnn
page: ops-math/math/is_neg_inf/docs/aclnnIsNegInf.md
header: aclnn_isneginf.h
products: [950, a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p 910: [BF16]}
    unclear: {950 a3 a2 310p: [INT8, INT16, INT32, INT64, UINT8, BOOL]}
    rank: [0, 8]
    strided: true
    values: {often: [nan, inf, -inf]}
  out: {out: tensor, like: self, dtypes: [BOOL], unclear: {}, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: ["*-unclear"]
independent: elementwise
aten: isneginf(self)
oracle: unary.is_negative_infinity(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 0]}
errata:
  self.dtypes: The header adds the integers and BOOL.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self: {has: {a3: [BOOL, INT16, INT32, INT64, INT8, UINT8]}, lacks: {a3: [DOUBLE]}}}
    open: [out-rank-max]
