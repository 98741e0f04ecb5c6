format: 1
op: aclnnCircularPad3dBackward
extends: wrapped_edges
page: ops-math/conversion/circular_pad_grad/docs/aclnnCircularPad3dBackward.md
header: aclnn_circular_pad3d_backward.h
products: [950, a3, a2]
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, shape: whole}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  padding: {in: int_array, length: 6}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  padded_axes: 3
  width_limit: 16362 if item_size(self) == 2 else 24544
rules:
  inner-failure: {says: the operator can be set up and run, untestable: the page names no call that fails so}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", padding-length, only-batch-empty,
    padding-below-size]
  561103: [inner-failure]
independent: range(-self.rank, -padded_axes)
oracle: pad.circular_backward(gradOutput, self, padding)
example:
  args:
    gradOutput:
      shape: [1, 1, 4, 4, 4]
      dtype: FLOAT
      data:
        [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
         1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
         1, 1, 1, 1, 1, 1]
    self: {shape: [1, 1, 2, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    padding: [1, 1, 1, 1, 1, 1]
    gradInput: {shape: [1, 1, 2, 2, 2], dtype: FLOAT}
  result: {gradInput: [8, 8, 8, 8, 8, 8, 8, 8]}
earlier:
  "9.0":
    products: [a3, a2]
    open: [padding-null, padding-length, only-batch-empty]
    rules:
      only-first-axis-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
    errors: {561103: null, 161002: [only-first-axis-empty]}
