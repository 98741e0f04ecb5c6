format: 1
op: aclnnEqTensor
extends: tensor_predicate
page: ops-math/math/equal/docs/aclnnEqTensor&aclnnInplaceEqTensor.md
header: aclnn_eq_tensor.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, COMPLEX64, COMPLEX128,
      UINT32, UINT64]
    except: {950 a3 a2: [UINT32], a3 a2: [UINT64], "910": [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64,
      COMPLEX64, COMPLEX128]
    except: {a3 a2 910: [UINT16, UINT32, UINT64], "910": [BF16]}
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: ["*-rank", promotable, broadcastable, out-shape]
independent: elementwise
aten: eq.Tensor(self, other)
oracle: logic.compare('eq', self, other, [common])
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: DOUBLE, data: [1, 1, 3, 3, 5, 5, 7, 7]}
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [0, 1, 0, 1, 0, 1, 0, 1]}
errata:
  errors: The row on null pointers is repeated under 161002, where its neighbours have the row on dtypes. So
    an unlisted dtype has no status.
earlier:
  "8.5": {products: [950, a3, a2]}
