format: 1
op: aclnnBitwiseAndTensorOut
extends: bitwise_tensors
page: ops-math/math/bitwise_and/docs/aclnnBitwiseAndTensorOut&aclnnInplaceBitwiseAndTensorOut.md
header: aclnn_bitwiseand.h
products: [950]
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
  "9.0": {products: [950, a3, a2, 910]}
  "8.5": {page: null}
