format: 1
op: aclnnMaxUnpool3dBackward
extends: unpooling_gradient
page: ops-nn/index/gather_elements/docs/aclnnMaxUnpool3dBackward.md
header: aclnn_max_unpool3d_backward.h
products: [950, a3, a2, 910]
signature: [gradOutput, self, indices, outputSize, stride, padding, out]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT16, INT32, INT64, INT8, UINT8, DOUBLE]
    formats: [ND, NCDHW]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, out_depth, out_height, out_width]
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    format: gradOutput.format
    dims: [_..., depth, height, width]
  indices: {in: tensor, like: gradOutput, dtypes: [INT64], format: gradOutput.format, shape: self.shape}
  outputSize: {in: int_array, length: 3}
  stride: {in: int_array, length: 3}
  padding: {in: int_array, length: 3}
  out:
    out: tensor
    like: gradOutput
    strided: false
    dtype: gradOutput.dtype
    format: gradOutput.format
    shape: self.shape
let: {axes: 3}
rules:
  not-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but N is 0}
  outputSize-positive: {holds: all(n > 0 for n in outputSize), says: every element of outputSize is above 0}
  stride-positive: {holds: all(step > 0 for step in stride), says: every stride is above 0}
  plane-fits:
    holds: prod(outputSize) >= prod(self.shape[-3:])
    says: the product of outputSize is at least D * H * W
  format-fits-rank: {holds: self.rank == 5, when: self.format == NCDHW, says: an NCDHW tensor has five axes}
errors:
  161001: ["*-null"]
  161002:
    [out-contiguous, "*-dtype", "*-same-dtype", "*-rank", "*-shape", not-empty, "*-length",
     outputSize-positive, stride-positive, plane-fits, gradOutput-has-outputSize, same-rank,
     same-leading-axes]
draw:
  outputSize: gradOutput.shape[-3:]
  self: >-
    gradOutput.shape[:-3]
    + (shuffled(outputSize) if chance(0.2) else [min(resized(n), n) for n in outputSize])
  # Neither is in the formula, so they must not change the result.
  stride: "[between(1, 4) for _ in range(3)]"
  padding: "[between(0, 3) for _ in range(3)]"
independent: range(-self.rank, -3)
oracle: unpool.gradient(gradOutput, indices, axes, out.dtype)
example:
  args:
    gradOutput: {shape: [1, 1, 4, 4], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [1, 1, 4, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    indices: {shape: [1, 1, 4, 4], dtype: INT64, data: [0, 0, 0, 3, 0, 0, 0, 8, 0, 0, 0, 11, 0, 0, 0, 13]}
    outputSize: [1, 4, 4]
    stride: [1, 2, 3]
    padding: [1, 2, 3]
    out: {shape: [1, 1, 4, 4], dtype: FLOAT}
  result: {out: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
errata:
  formula: It says that the last two axes are merged. The last three are, as its range of i shows.
earlier:
  "8.5": {products: [a3, a2]}
