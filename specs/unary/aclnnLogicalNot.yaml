format: 1
op: aclnnLogicalNot
extends: aclnn
page: ops-math/math/logical_not/docs/aclnnLogicalNot&aclnnInplaceLogicalNot.md
header: aclnn_logical_not.h
products: [950, a3, a2, 310p, 910]
deterministic: false
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 256, 2**32], often: [0]}
  out: {out: tensor, like: self, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape]
independent: elementwise
aten: logical_not(self)
oracle: unary.logical_not(self)
example:
  args:
    self: {shape: [3, 3], dtype: INT32, data: [0, 1, 0, 2, 0, 3, 4, 0, 0]}
    out: {shape: [3, 3], dtype: INT32}
  result: {out: [1, 0, 1, 0, 1, 0, 0, 1, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    deterministic: true
