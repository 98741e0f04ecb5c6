format: 1
op: aclnnBitwiseAndTensor
extends: bitwise_tensors
page: ops-math/math/bitwise_and/docs/aclnnBitwiseAndTensor.md
header: aclnn_bitwise_and_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16]
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64]
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, broadcastable, "*-rank"]
independent: elementwise
aten: bitwise_and.Tensor(self, other)
oracle: logic.bitwise('and', self, other, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT64, data: [1, 1, 2, 3, 3, 3, 4, 4]}
    out: {shape: [4, 2], dtype: INT64}
  result: {out: [0, 1, 2, 3, 0, 1, 4, 4]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params:
      out:
        has:
          950: [BF16, COMPLEX128, COMPLEX64, DOUBLE, FLOAT, FLOAT16]
          a3 a2: [BF16, DOUBLE, FLOAT, FLOAT16]
        lacks: {a3 a2: [UINT32, UINT64]}
