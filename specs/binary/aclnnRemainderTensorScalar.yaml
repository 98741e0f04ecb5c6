format: 1
op: aclnnRemainderTensorScalar
extends: promoted_scalar
page: ops-math/math/floor_mod/docs/aclnnRemainderTensorScalar&aclnnInplaceRemainderTensorScalar.md
header: aclnn_remainder.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[n * other.value for n in [0, 1, -1, 3, -7, 49]]"}
  other: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, COMPLEX64, COMPLEX128, BF16]
    format: self.format
    shape: self.shape
let:
  numbers: [2, 3, 3, 7, -7, 10, 1.5, -2.5, 1.1, 1, -1, 100, 0]
  supported: "[INT32, INT64, FLOAT16, FLOAT, DOUBLE] + ([] if product == '910' else [BF16])"
rules:
  promoted-supported:
    holds: any(dtype in supported for dtype in readings)
    when: len(readings) > 0
    says: by one of the two tables, the promoted dtype is one that self may have
    witness: {self.dtype: INT8, other.dtype: INT8}
errors:
  161001: ["*-null"]
  161002: [out-shape, promotable, promoted-supported, out-castable, "*-rank", out-same-format]
independent: elementwise
aten: remainder.Scalar(self, other)
oracle: division.modulo(self, other, readings, out)
example:
  args:
    self: {shape: [3, 3], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    other: {value: 3, dtype: INT64}
    out: {shape: [3, 3], dtype: INT64}
  result: {out: [0, 1, 2, 0, 1, 2, 0, 1, 2]}
earlier:
  "8.5": {products: [950, a3, a2]}
