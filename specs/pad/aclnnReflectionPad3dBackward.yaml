format: 1
op: aclnnReflectionPad3dBackward
extends: mirrored_edges
page: ops-math/conversion/reflection_pad3d_grad/docs/aclnnReflectionPad3dBackward.md
header: aclnn_reflection_pad3d_backward.h
products: [950, a3, a2, 310p, 910]
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, shape: "padded(self.shape, padding)"}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  padding: {in: int_array, length: 6}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let: {padded_axes: 3}
rules:
  only-batch-empty: {holds: "0 not in self.shape[-padded_axes - 1:]", says: no axis of self but N is 0}
  no-timeout-risk:
    holds: gradOutput.numel <= 300 * 1024 * 1024
    says: gradOutput has at most 300 * 1024 * 1024 elements, beyond which the page warns of a timeout
    witness: {self: "[1] * (lead.rank - 2) + [17800, 17800]"}
errors:
  161001: [gradOutput-null, self-null, gradInput-null]  # the row names only tensors
  # The table gives the dtype and shape of the gradients as those of self, so a mismatch is unsupported.
  161002:
    ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", padding-length, only-batch-empty,
     padding-below-size]
independent: range(-self.rank, -padded_axes)
aten: reflection_pad3d_backward(gradOutput, self, padding)
oracle: pad.reflect_backward(gradOutput, self, padding)
earlier:
  "9.0":
    products: [a3, a2, 310p, 910]
    rules:
      only-batch-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
      channels-not-empty: {holds: "self.shape[-padded_axes - 1] > 0", says: C is not 0}
  "8.5":
    products: [a3, a2]
    params: {gradOutput self gradInput: {lacks: {a3 a2: [BF16]}, strided: false}}
    open: ["*-same-dtype"]  # each tensor has a list of its own
    compared: [padding-not-negative, "*-contiguous"]
