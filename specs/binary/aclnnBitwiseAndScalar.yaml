format: 1
op: aclnnBitwiseAndScalar
extends: bitwise_scalar
page: ops-math/math/bitwise_and/docs/aclnnBitwiseAndScalar.md
header: aclnn_bitwise_and_scalar.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16]
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, FLOAT, FLOAT16, DOUBLE, BF16]
    shape: self.shape
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, out-shape, "*-rank"]
independent: elementwise
aten: bitwise_and.Scalar(self, other)
oracle: logic.bitwise('and', self, other, common, out)
example:
  args:
    self: {shape: [2, 2], dtype: INT64, data: [5, 1, 2, 3]}
    other: {value: 6, dtype: INT64}
    out: {shape: [2, 2], dtype: INT64}
  result: {out: [4, 0, 2, 2]}
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: product == '950'}
    params: {out: {has: {950: [COMPLEX128, COMPLEX64, UINT32, UINT64]}, strided: false}}
    compared: [promotion-agreed, out-contiguous]
