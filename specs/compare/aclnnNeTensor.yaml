format: 1
op: aclnnNeTensor
extends: tensor_predicate
page: ops-math/math/not_equal/docs/aclnnNeTensor&aclnnInplaceNeTensor.md
header: aclnn_ne_tensor.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, COMPLEX64, COMPLEX128,
      UINT64]
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64,
      COMPLEX64, COMPLEX128]
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", promotable, broadcastable, out-shape]
independent: elementwise
aten: ne.Tensor(self, other)
oracle: logic.compare('ne', self, other, [common])
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: DOUBLE, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: BOOL}
  result: {out: [1, 0, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params:
      # The only whole list is A3's.
      self other: {lacks: {a3: [UINT64]}, unclear: {a2: [UINT64]}}
      out: {lacks: {a3: [UINT16, UINT32, UINT64]}, unclear: {a2: [UINT16, UINT32, UINT64]}}
    compared: ["*-unclear"]
