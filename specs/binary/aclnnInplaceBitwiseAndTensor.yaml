format: 1
op: aclnnInplaceBitwiseAndTensor
extends: bitwise_tensors
page: ops-math/math/bitwise_and/docs/aclnnInplaceBitwiseAndTensor.md
header: aclnn_bitwise_and_tensor.h
products: [950, a3, a2, 910]
in_place: {selfRef: [self, out]}
params:
  selfRef:
    inout: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16]
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: selfRef}
rules:
  selfRef-shape: {holds: selfRef.shape == broadcast(*shapes), says: other broadcasts to the shape of selfRef}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-castable, broadcastable, "*-rank"]
draw:
  selfRef: whole
independent: elementwise
aten: bitwise_and_.Tensor(selfRef, other)
oracle: logic.bitwise('and', self, other, common, out)
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT32, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT32, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [0, 1, 2, 3, 4, 5, 6, 7]}
earlier:
  "8.5": {products: [950, a3, a2]}
