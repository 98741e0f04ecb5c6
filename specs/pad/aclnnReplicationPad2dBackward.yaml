format: 1
op: aclnnReplicationPad2dBackward
extends: repeated_edges
page: ops-math/conversion/pad_v3_grad_replicate/docs/aclnnReplicationPad2dBackward.md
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
  only-batch-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
  no-timeout-risk:
    holds: gradOutput.numel <= 300 * 1024 * 1024
    says: gradOutput has at most 300 * 1024 * 1024 elements, beyond which the page warns of a timeout
    witness: {self: "[1] * (lead.rank - 2) + [17800, 17800]"}
  channels-not-empty: {holds: "self.shape[-padded_axes - 1] > 0", says: "C is not 0, as in the forward call"}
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
aten: replication_pad2d_backward(gradOutput, self, padding)
oracle: pad.replicate_backward(gradOutput, self, padding)
example:
  args:
    gradOutput: {shape: [1, 1, 4, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [1, 1, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    padding: [1, 1, 1, 1]
    gradInput: {shape: [1, 1, 2, 2], dtype: FLOAT}
  result: {gradInput: [4, 4, 4, 4]}
earlier:
  "9.0":
    products: [a3, a2, 310p, 910]
    open: [padding-below-size, padding-length]
    rules: {bf16-padding-small: null}
    compared: [padding-not-negative, padding-below-size]
    draw:
      padding: "[between(0, min(n - 1, pick([0, 2, 2, 9, n]))) for n in self.shape[:-3:-1] for _ in range(2)]"
  "8.5":
    products: [a3, a2]
    params: {gradOutput self gradInput: {strided: false}}
    errors: {161002: [padding-below-size]}
    compared: [padding-not-negative, "*-contiguous"]
