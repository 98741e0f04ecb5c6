format: 1
op: aclnnBitwiseNot
extends: aclnn
page: ops-math/math/bitwise_not/docs/aclnnBitwiseNot.md
header: aclnn_bitwise_not.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: [0, 8]
    strided: true
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-same-dtype, out-shape]
independent: elementwise
aten: bitwise_not(self)
oracle: unary.bitwise_not(self)
example:
  args:
    self: {shape: [4, 2], dtype: INT64, data: [1, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: INT64}
  result: {out: [-2, -2, -3, -4, -5, -6, -7, -8]}
earlier:
  "8.5": {products: [a3, a2]}
