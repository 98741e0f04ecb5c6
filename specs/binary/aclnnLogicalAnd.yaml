format: 1
op: aclnnLogicalAnd
extends: tensor_predicate
page: ops-math/math/logical_and/docs/aclnnLogicalAnd&aclnnInplaceLogicalAnd.md
header: aclnn_logical_and.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, broadcastable]
independent: elementwise
aten: logical_and(self, other)
oracle: logic.logical('and', self, other)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 0, 0]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 0, 2, 2, 3, 0]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 1, 0, 1, 1, 0, 0]}
earlier:
  "8.5": {products: [950, a3, a2]}
