format: 1
op: aclnnRemainderScalarTensor
extends: scalar_first
page: ops-math/math/floor_mod/docs/aclnnRemainderScalarTensor.md
header: aclnn_remainder.h
products: [950, a3, a2, 910]
params:
  self: {in: scalar, like: other}
  other:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[0, 1, -1, 2, 3, self.value, -self.value]"}
  out: {out: tensor, like: other, shape: other.shape}
let:
  supported: "[INT32, INT64, FLOAT16, FLOAT, DOUBLE] + ([] if product == '910' else [BF16])"
rules:
  promoted-supported:
    holds: any(dtype in supported for dtype in readings)
    when: len(readings) > 0
    says: by one of the two tables, the promoted dtype is one that other may have
    witness: {self.dtype: INT8, other.dtype: INT8, out.dtype: INT32}
errors:
  161001: ["*-null"]
  161002: [out-shape, promotable, promoted-supported, out-castable, "*-rank"]
independent: elementwise
aten: remainder.Scalar_Tensor(self, other)
oracle: division.modulo(self, other, readings, out)
example:
  args:
    self: {value: 3, dtype: INT64}
    other: {shape: [3, 3], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    out: {shape: [3, 3], dtype: INT64}
  result: {out: [3, 0, 1, 0, 3, 3, 3, 3, 3]}
errata:
  header: It wants self to convert to the dtype of other, and out to have that. The page promotes them.
earlier:
  "8.5": {products: [950, a3, a2]}
