format: 1
op: aclnnFloorDivides
extends: promoted_scalar
page: ops-math/math/floor_div/docs/aclnnFloorDivides&aclnnInplaceFloorDivides.md
header: aclnn_floor_divide.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[n * other.value for n in [0, 1, -1, 3, 7, 49]]"}
  other: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: self.shape}
let:
  table_named: product == '950'
rules:
  other-nonzero:
    holds: other.value != 0
    when: not is_floating(common)
    says: an integer is not divided by zero, on which the page is silent
    witness: {self.dtype: INT32, other.dtype: INT32, other: 0}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, promotable, out-castable, self-rank]
independent: elementwise
# Older kernels give NaN where the quotient overflows.
aten: {call: "floor_divide.Scalar(self, other)", since: "2.5"}
oracle: division.rounded_quotient(self, other, 2, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 1, 1, 2, 2, 3, 3]}
errata:
  other: The error table gives a format to other, which is a scalar.
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: false}
