format: 1
op: aclnnLtScalar
extends: scalar_predicate
page: ops-math/math/less/docs/aclnnLtScalar&aclnnInplaceLtScalar.md
header: aclnn_lt_scalar.h
products: [950, a3, a2, 310b, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64,
      COMPLEX64, COMPLEX128]
    shape: self.shape
let:
  table_named: product == '950'
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", promotable, out-shape]
independent: elementwise
aten: lt.Scalar(self, other)
oracle: logic.compare('lt', self, other, readings)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 1.2, 0.3, 4.1, 5, 1.6, 7]}
    other: {value: 1.2, dtype: DOUBLE}
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [1, 1, 0, 1, 0, 0, 0, 0]}
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: false}
