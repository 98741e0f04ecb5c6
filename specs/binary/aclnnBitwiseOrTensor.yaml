format: 1
op: aclnnBitwiseOrTensor
extends: bitwise_tensors
page: ops-math/math/bitwise_or/docs/aclnnBitwiseOrTensor&aclnnInplaceBitwiseOrTensor.md
header: aclnn_bitwise_or_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64]
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64, FLOAT, FLOAT16, DOUBLE, BF16,
      COMPLEX64, COMPLEX128]
    except: {a3 a2 310p 910: [FLOAT, FLOAT16, DOUBLE, BF16, COMPLEX64, COMPLEX128]}
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, broadcastable, "*-rank"]
independent: elementwise
aten: bitwise_or.Tensor(self, other)
oracle: logic.bitwise('or', self, other, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT64, data: [0, 1, 1, 2, 3, 4, 5, 6]}
    out: {shape: [4, 2], dtype: INT64}
  result: {out: [0, 1, 3, 3, 7, 5, 7, 7]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {other: {strided: false}}
    compared: [other-contiguous]
