format: 1
op: aclnnBitwiseXorTensor
extends: bitwise_tensors
page: ops-math/math/bitwise_xor/docs/aclnnBitwiseXorTensor&aclnnInplaceBitwiseXorTensor.md
header: aclnn_bitwise_xor_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64, FLOAT, FLOAT16, DOUBLE, BF16,
      COMPLEX64, COMPLEX128]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64, COMPLEX64, COMPLEX128], 310p 910: [BF16]}
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, broadcastable, out-shape, "*-rank"]
independent: elementwise
aten: bitwise_xor.Tensor(self, other)
oracle: logic.bitwise('xor', self, other, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT64, data: [0, 1, 1, 9, 3, 4, 5, 6]}
    out: {shape: [4, 2], dtype: INT64}
  result: {out: [0, 0, 3, 10, 7, 1, 3, 1]}
earlier:
  "9.0":
    # The header has these from 9.1 on.
    params: {self other out: {unclear: {950: [UINT16, UINT32, UINT64]}}}
    compared: ["*-unclear"]
    errata:
      page: The file holds the page of aclnnBitwiseOrTensor. The header and the list of APIs have this one.
  "8.5": {products: [a3, a2]}
