format: 1
op: aclnnBitwiseXorScalar
extends: bitwise_scalar
page: ops-math/math/bitwise_xor/docs/aclnnBitwiseXorScalar&aclnnInplaceBitwiseXorScalar.md
header: aclnn_bitwise_xor_scalar.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64, FLOAT, FLOAT16, DOUBLE, BF16,
      COMPLEX64, COMPLEX128]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64, COMPLEX64, COMPLEX128], 310p 910: [BF16]}
    shape: self.shape
let:
  table_named: product == '950'
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, out-shape, "*-rank"]
independent: elementwise
aten: bitwise_xor.Scalar(self, other)
oracle: logic.bitwise('xor', self, other, common, out)
example:
  args:
    self: {shape: [2, 2], dtype: INT64, data: [0, 1, 2, 3]}
    other: {value: 1, dtype: INT64}
    out: {shape: [2, 2], dtype: INT64}
  result: {out: [1, 0, 3, 2]}
earlier:
  "9.0":
    params:
      self other: {lacks: {950: [UINT16, UINT32, UINT64]}}
      out: {lacks: {950: [COMPLEX128, COMPLEX64, UINT16, UINT32, UINT64]}}
  "8.5": {products: [a3, a2]}
