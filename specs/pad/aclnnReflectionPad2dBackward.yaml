format: 1
op: aclnnReflectionPad2dBackward
extends: mirrored_edges
page: ops-math/conversion/pad_v3_grad_replicate/docs/aclnnReflectionPad2dBackward.md
header: aclnn_pad2d_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, shape: "padded(self.shape, padding)"}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
  padding: {in: int_array, length: 4}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let: {padded_axes: 2}
rules:
  only-batch-empty: {holds: "0 not in self.shape[-padded_axes - 1:]", says: no axis of self but N is 0}
  no-timeout-risk:
    holds: gradOutput.numel <= 300 * 1024 * 1024
    says: gradOutput has at most 300 * 1024 * 1024 elements, beyond which the page warns of a timeout
    witness: {self: "[1] * (lead.rank - 2) + [17800, 17800]"}
  bf16-padding-small:
    holds: max(padding) <= 7
    when: self.dtype == BF16
    says: no padding of a BF16 tensor is above 7
    witness: {self: "[2, 9, 10]", padding: "shuffled([8, 0, 1, 7])"}
errors:
  161001: ["*-null"]
  # The table gives the dtype and shape of the gradients as those of self, so a mismatch is unsupported.
  161002:
    ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", padding-length, only-batch-empty,
     padding-below-size, bf16-padding-small]
draw:
  padding: >-
    [between(0, min(n - 1, pick([0, 2, 2, 9, n]), 7 if self.dtype == BF16 else n))
     for n in self.shape[:-3:-1] for _ in range(2)]
independent: range(-self.rank, -padded_axes)
aten: reflection_pad2d_backward(gradOutput, self, padding)
oracle: pad.reflect_backward(gradOutput, self, padding)
example:
  args:
    gradOutput: {shape: [1, 1, 4, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [1, 1, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    padding: [1, 1, 1, 1]
    gradInput: {shape: [1, 1, 2, 2], dtype: FLOAT}
  result: {gradInput: [4, 4, 4, 4]}
earlier:
  "9.1": {page: ops-math/conversion/pad_v4_grad/docs/aclnnReflectionPad2dBackward.md}
  "9.0":
    products: [a3, a2, 310p, 910]
    open: [padding-below-size]
    rules:
      bf16-padding-small:
        holds: max(padding) < 7 or padding[2:] == [0, 0]
        when: self.dtype == BF16 and len(padding) == 4
        says: every padding of a BF16 tensor is below 7, unless H has none
        witness: {self: "[2, 9, 10]", padding: "shuffled([7, 0, 1, 6])"}
    draw:
      most: "[self.numel, self.numel] if self.dtype != BF16 else pick([[6, 6], [6, 6], [self.numel, 0]])"
      padding: >-
        [between(0, min(n - 1, pick([0, 2, 2, 9, n]), limit))
         for n, limit in zip(self.shape[:-3:-1], most) for _ in range(2)]
  "8.5":
    products: [a3, a2]
    errors: {161002: [padding-below-size]}
