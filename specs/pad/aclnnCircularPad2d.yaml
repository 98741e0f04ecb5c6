format: 1
op: aclnnCircularPad2d
extends: wrapped_edges
page: ops-math/conversion/circular_pad/docs/aclnnCircularPad2d.md
header: aclnn_circular_pad2d.h
products: [a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32]
    rank: [3, 4]
    strided: true
  padding: {in: int_array, length: 4}
  out: {out: tensor, like: self, dtype: self.dtype, shape: whole}
let:
  padded_axes: 2
  width_limit: 98176 if self.dtype == INT8 else 49088 if item_size(self) == 2 else 24544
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
    self: {shape: [1, 1, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    padding: [1, 1, 1, 1]
    out: {shape: [1, 1, 4, 4], dtype: FLOAT}
  result:
    out:
      [4, 3, 4, 3, 2, 1, 2, 1, 4, 3, 4, 3, 2, 1, 2, 1]
