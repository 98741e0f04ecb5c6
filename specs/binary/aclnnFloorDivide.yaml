format: 1
op: aclnnFloorDivide
extends: promoted_tensors
page: ops-math/math/floor_div/docs/aclnnFloorDivide&aclnnInplaceFloorDivide.md
header: aclnn_floor_divide.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other:
    in: tensor
    like: self
    # The page does not say what an integer division by zero does, so none is launched.
    values: {nonzero: is_integer(result) or is_bool(result), points: [0, 1, -1, 2, 3]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, COMPLEX64, COMPLEX128, BF16]
    shape: broadcast(*shapes)
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, other-format, promotable, out-castable, broadcastable,
    self-rank, other-rank]
# Older kernels give NaN where the quotient overflows.
independent: elementwise
aten: {call: "floor_divide(self, other)", since: "2.5"}
oracle: division.by_mode(self, other, 2, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 1, 2, 2, 2, 2]}
earlier:
  "8.5": {products: [950, a3, a2]}
