format: 1
op: aclnnMinimum
extends: promoted_tensors
page: ops-math/math/minimum/docs/aclnnMinimum.md
header: aclnn_minimum.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {310p 910: [BOOL, BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, broadcastable]
independent: elementwise
aten: minimum(self, other)
oracle: logic.extreme('minimum', self, other, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 1, 2, 2, 2, 3, 3]}
earlier:
  "8.5": {products: [950, a3, a2]}
