format: 1
op: aclnnLeftShifts
extends: bitwise_scalar
page: ops-math/math/left_shift/docs/aclnnLeftShifts.md
header: aclnn_left_shift.h
products: [950, a3, a2]
rename: {other: shiftBits}
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64]
    rank: [0, 8]
    strided: true
  shiftBits: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: self.shape}
let:
  width: 8 * item_size(self)
rules:
  out-castable: null
  shiftBits-fits: null
  shift-in-width:
    holds: 0 <= shiftBits.value < width
    says: the shift is below the width of self, and not negative
    witness: {shiftBits: 64}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", promotable, self-rank, out-shape]
draw:
  shiftBits: pick([1, 2, 3, between(0, width - 1), between(0, width - 1)])
independent: elementwise
aten: bitwise_left_shift.Tensor_Scalar(self, shiftBits)
oracle: integers.shift_left(self, shiftBits, readings, out)
example:
  args:
    self: {shape: [1, 4], dtype: INT64, data: [10, 20, 30, 40]}
    shiftBits: {value: 2, dtype: INT64}
    out: {shape: [1, 4], dtype: INT64}
  result: {out: [40, 80, 120, 160]}
earlier:
  "8.5": {page: null}
