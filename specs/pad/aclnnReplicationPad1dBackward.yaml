format: 1
op: aclnnReplicationPad1dBackward
extends: repeated_edges
page: ops-math/conversion/pad_v3_grad_replicate/docs/aclnnReplicationPad1dBackward.md
header: aclnn_replication_pad1d_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, shape: "padded(self.shape, padding)"}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    rank: [2, 3]
    strided: true
    dims: [batch, channels, width]
  padding: {in: int_array, length: 2}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let: {padded_axes: 1}
rules:
  only-batch-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
  no-timeout-risk:
    holds: gradOutput.numel <= 300 * 1024 * 1024
    says: gradOutput has at most 300 * 1024 * 1024 elements, beyond which the page warns of a timeout
    witness: {self: "[1] * (lead.rank - 2) + [17800, 17800]"}
  channels-not-empty: {holds: "self.shape[-padded_axes - 1] > 0", says: "C is not 0, as in the forward call"}
errors:
  161001: ["*-null"]
  # The table gives the dtype and shape of the gradients as those of self, so a mismatch is unsupported.
  161002: ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", padding-length, only-batch-empty]
compared: [padding-not-negative, padding-below-size]
independent: range(-self.rank, -padded_axes)
aten: replication_pad1d_backward(gradOutput, self, padding)
oracle: pad.replicate_backward(gradOutput, self, padding)
example:
  args:
    gradOutput: {shape: [1, 4], dtype: FLOAT, data: [1, 1, 1, 1]}
    self: {shape: [1, 2], dtype: FLOAT, data: [1, 2]}
    padding: [1, 1]
    gradInput: {shape: [1, 2], dtype: FLOAT}
  result: {gradInput: [2, 2]}
earlier:
  "9.0":
    products: [a3, a2, 310p, 910]
    open: [padding-length]
  "8.5": {products: [a3, a2]}
