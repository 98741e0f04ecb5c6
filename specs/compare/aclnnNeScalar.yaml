format: 1
op: aclnnNeScalar
extends: scalar_predicate
page: ops-math/math/not_equal/docs/aclnnNeScalar&aclnnInplaceNeScalar.md
header: aclnn_ne_scalar.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, COMPLEX64, COMPLEX128,
      UINT64]
    except: {a3 a2 910: [UINT64], "910": [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64,
      COMPLEX64, COMPLEX128]
    except: {a3 a2 910: [UINT16, UINT32, UINT64], "910": [BF16]}
    shape: self.shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", promotable, out-shape]
independent: elementwise
aten: ne.Scalar(self, other)
oracle: logic.compare('ne', self, other, readings)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 1, dtype: DOUBLE}
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [1, 0, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
