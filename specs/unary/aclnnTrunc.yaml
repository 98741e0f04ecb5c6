format: 1
op: aclnnTrunc
extends: aclnn
page: ops-math/math/trunc/docs/aclnnTrunc&aclnnInplaceTrunc.md
header: aclnn_trunc.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT8, UINT8]
    except: {a3 a2 310p 910: [INT32, INT8, UINT8], 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: rounding_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max", out-same-dtype]
independent: elementwise
aten: trunc(self)
oracle: unary.trunc(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 4, 5, 6, 7]}
earlier:
  "8.5": {products: [a3, a2]}
