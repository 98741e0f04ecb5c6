format: 1
op: aclnnAdaptiveMaxPool2dBackward
extends: adaptive_maximum_gradient
page: ops-nn/pooling/adaptive_max_pool3d_grad/docs/aclnnAdaptiveMaxPool2dBackward.md
header: aclnn_adaptive_max_pool2d_backward.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
lead: self
signature: [gradOutput, self, indices, gradInput]
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, dims: [_..., out_height, out_width]}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
  indices: {in: tensor, like: self, dtypes: [INT32, INT64], shape: gradOutput.shape}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let: {pooled_axes: 2}
errors:
  161001: [gradOutput-null, self-null, indices-null]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", plane-fits-int32]
independent: range(-self.rank, -2)
aten: adaptive_max_pool2d_backward(gradOutput, self, indices)
oracle: adaptive_pool.maximum_backward(gradOutput, self, indices, pooled_axes)
errata:
  formula: Its windows end where they start. They are those of aclnnAdaptiveMaxPool2d.
  example: It passes the index 6 for a plane of four elements.
earlier:
  "9.1": {products: [a3, a2]}
