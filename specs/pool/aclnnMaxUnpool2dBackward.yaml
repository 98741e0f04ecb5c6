format: 1
op: aclnnMaxUnpool2dBackward
extends: unpooling_gradient
page: ops-nn/index/gather_elements/docs/aclnnMaxUnpool2dBackward.md
header: aclnn_max_unpool2d_backward.h
products: [950, a3, a2, 910]
signature: [gradOutput, self, indices, outputSize, out]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT32, INT64, INT16, INT8, UINT8, BOOL]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, out_height, out_width]
  self: {in: tensor, like: gradOutput, dtype: gradOutput.dtype, dims: [_..., height, width]}
  indices: {in: tensor, like: gradOutput, dtypes: [INT64, INT32], shape: self.shape}
  outputSize: {in: int_array, length: 2}
  out: {out: tensor, like: gradOutput, shape: self.shape}
let: {axes: 2}
rules:
  out-castable: {holds: "castable(gradOutput, out)", says: gradOutput's dtype converts to out's}
  cast-undisputed:
    holds: not cast_disputed(gradOutput, out)
    says: gradOutput is not converted from float to integer
  something-to-take:
    holds: gradOutput.numel > 0
    when: self.numel > 0
    says: gradOutput is empty only if self is
    witness: {gradOutput: "[1] * (lead.rank - 2) + [0, 3]", self: "[1] * (lead.rank - 2) + [2, 2]"}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", out-castable, self-same-dtype, "*-rank", same-rank, same-leading-axes, "*-shape",
     outputSize-length, gradOutput-has-outputSize, something-to-take]
draw:
  outputSize: gradOutput.shape[-2:]
  self: gradOutput.shape[:-2] + [resized(n) for n in outputSize]
independent: range(-self.rank, -2)
oracle: unpool.gradient(gradOutput, indices, axes, out.dtype)
example:
  args:
    gradOutput: {shape: [1, 3, 3, 1], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    self: {shape: [1, 3, 2, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    indices: {shape: [1, 3, 2, 2], dtype: INT32, data: [0, 1, 2, 1, 2, 0, 1, 1, 1, 0, 0, 0]}
    outputSize: [3, 1]
    out: {shape: [1, 3, 2, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 1, 5, 3, 4, 4, 7, 6, 6, 6]}
earlier:
  "8.5": {products: [a3, a2]}
