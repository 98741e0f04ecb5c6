format: 1
op: aclnnInplaceBitwiseAndScalar
extends: bitwise_scalar
page: ops-math/math/bitwise_and/docs/aclnnInplaceBitwiseAndScalar.md
header: aclnn_bitwise_and_scalar.h
products: [950, a3, a2, 910]
in_place: {selfRef: [self, out]}
params:
  selfRef:
    inout: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16]
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: selfRef}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-castable, selfRef-rank]
independent: elementwise
aten: bitwise_and_.Scalar(selfRef, other)
oracle: logic.bitwise('and', self, other, common, out)
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT32, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: INT32}
  result: {selfRef: [0, 0, 2, 2, 0, 0, 2, 2]}
errata:
  other: The error table gives a rank to other, which is a scalar.
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: product == '950'}
    rules: {promotion-agreed: {products: [a3, a2]}}
