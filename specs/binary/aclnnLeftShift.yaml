format: 1
op: aclnnLeftShift
extends: bitwise_tensors
page: ops-math/math/left_shift/docs/aclnnLeftShift.md
header: aclnn_left_shift.h
products: [950, a3, a2]
rename: {other: shiftBits}
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64]
    rank: [0, 8]
    strided: true
  shiftBits:
    in: tensor
    like: self
    # The page vouches only for shifts below the width of self.
    values: {min: 0, max: width - 1, points: "[0, 1, width // 2, width - 2, width - 1]"}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
let:
  width: 8 * item_size(self)
rules:
  out-castable: null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", promotable, self-rank, shiftBits-rank, broadcastable, out-shape]
independent: elementwise
aten: bitwise_left_shift.Tensor(self, shiftBits)
oracle: integers.shift_left(self, shiftBits, [common], out)
example:
  args:
    self: {shape: [1, 4], dtype: INT64, data: [10, 20, 30, 40]}
    shiftBits: {shape: [1, 4], dtype: INT64, data: [1, 2, 3, 4]}
    out: {shape: [1, 4], dtype: INT64}
  result: {out: [20, 80, 240, 640]}
earlier:
  "8.5": {page: null}
