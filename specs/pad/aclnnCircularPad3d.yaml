format: 1
op: aclnnCircularPad3d
extends: wrapped_edges
page: ops-math/conversion/circular_pad/docs/aclnnCircularPad3d.md
header: aclnn_circular_pad3d.h
products: [a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  padding: {in: int_array, length: 6}
  out: {out: tensor, like: self, dtype: self.dtype, shape: whole}
let:
  padded_axes: 3
  width_limit: 98176 if self.dtype == INT8 else 9088 if item_size(self) == 2 else 24544
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-same-dtype, "*-rank", padding-length, only-batch-empty,
    padding-below-size, out-padded]
independent: range(-self.rank, -padded_axes)
aten: _pad_circular(self, padding)
oracle: pad.circular(self, padding)
piecewise: long_moves.circular(self, padding)
example:
  args:
    self: {shape: [1, 1, 2, 2, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    padding: [1, 1, 1, 1, 1, 1]
    out: {shape: [1, 1, 4, 4, 4], dtype: FLOAT}
  result:
    out:
      [7, 6, 7, 6, 5, 4, 5, 4, 7, 6, 7, 6, 5, 4, 5, 4, 3, 2, 3, 2, 1, 0, 1, 0, 3, 2, 3, 2, 1, 0,
       1, 0, 7, 6, 7, 6, 5, 4, 5, 4, 7, 6, 7, 6, 5, 4, 5, 4, 3, 2, 3, 2, 1, 0, 1, 0, 3, 2, 3, 2,
       1, 0, 1, 0]
errata:
  formula: The worked example pads an axis of 1 by 1, which the table forbids, and gives it too many columns.
  out: The limit for 16-bit floats is 9088, where aclnnCircularPad2d has 49088. Wider rows are open.
