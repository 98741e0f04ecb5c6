format: 1
op: aclnnFloor
extends: aclnn
page: ops-math/math/floor/docs/aclnnFloor&aclnnInplaceFloor.md
header: aclnn_floor.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: rounding_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  wide-unsigned-contiguous:
    holds: self.contiguous and out.contiguous
    when: self.dtype in [UINT16, UINT32, UINT64]
    says: UINT16, UINT32 and UINT64 tensors are contiguous
    witness: {self: [2, 4], self.strides: [8, 2], self.dtype: "pick([UINT16, UINT32, UINT64])"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-same-dtype]
independent: elementwise
aten: floor(self)
oracle: unary.floor(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1.3, 2.5, 6.7, -4, -1.4, -1.6, -8, -16.9]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 2, 6, -4, -2, -2, -8, -17]}
errata:
  summary: The summary says that the result is written back to the input, which only the in-place form does.
earlier:
  "8.5":
    products: [950, a3, a2]
    # The row on dtypes and formats names self and other, which is no parameter.
    open: [out-dtype, out-format]
