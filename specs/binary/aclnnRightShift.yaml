format: 1
op: aclnnRightShift
extends: bitwise_tensors
page: ops-math/math/right_shift/docs/aclnnRightShift.md
header: aclnn_right_shift.h
products: [950, a3, a2]
rename: {self: input, other: shiftBits}
params:
  input:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64]
    rank: [0, 8]
    strided: true
  shiftBits:
    in: tensor
    like: input
    # The page does not say what a shift by the whole width gives.
    values:
      min: null if has_negative else 0
      max: width - 1
      points: "[0, 1, -1, width // 2, width - 2, width - 1]"
  out: {out: tensor, like: input, shape: broadcast(*shapes)}
let:
  width: 8 * item_size(input)
  # Shifts are negative at one rank alone, so that the others can be held against PyTorch.
  has_negative: input.rank == 3
rules:
  out-castable: null
  input-whole:
    holds: input.shape == broadcast(*shapes)
    says: input does not grow by broadcasting, since the parameter table gives out its shape
    witness: {input: "[1, 3]", shiftBits: "[2, 3]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, input-rank, shiftBits-rank, broadcastable, out-shape]
compared: [input-whole]
draw:
  input: whole
independent: elementwise
aten: {call: "bitwise_right_shift.Tensor(input, shiftBits)", when: not has_negative}
oracle: integers.shift_right(input, shiftBits, common, out)
example:
  args:
    input: {shape: [1, 4], dtype: INT64, data: [10, 20, 30, 40]}
    shiftBits: {shape: [1, 4], dtype: INT64, data: [1, 2, 3, 4]}
    out: {shape: [1, 4], dtype: INT64}
  result: {out: [5, 5, 3, 2]}
errata:
  shiftBits: The page reads a negative shift as 0. PyTorch shifts every bit out.
earlier:
  "8.5": {products: [a3, a2]}
