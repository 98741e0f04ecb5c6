format: 1
op: aclnnAdaptiveMaxPool3dBackward
extends: adaptive_maximum_gradient
page: ops-nn/pooling/adaptive_max_pool3d_grad/docs/aclnnAdaptiveMaxPool3dBackward.md
header: aclnn_adaptive_max_pool3d_backward.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
lead: self
signature: [gradOutput, self, indices, gradInput]
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, dims: [_..., out_depth, out_height, out_width]}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  indices: {in: tensor, like: self, dtypes: [INT32, INT64], except: {a3 a2: [INT64]}, shape: gradOutput.shape}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let: {pooled_axes: 3}
rules:
  plane-fits-int32: {products: [a3, a2]}
  uneven-within-2p24: {products: [a3, a2]}
errors:
  161001: [gradOutput-null, self-null, indices-null]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", plane-fits-int32]
independent: range(-self.rank, -3)
aten: adaptive_max_pool3d_backward(gradOutput, self, indices)
oracle: adaptive_pool.maximum_backward(gradOutput, self, indices, pooled_axes)
example:
  args:
    gradOutput: {shape: [1, 1, 1, 1, 1], dtype: FLOAT, data: [0.4757]}
    self:
      shape: [1, 1, 2, 2, 2]
      dtype: FLOAT
      data: [0.085, -0.5147, -0.0212, -0.5654, -0.3222, 0.5847, 1.751, 0.9954]
    indices: {shape: [1, 1, 1, 1, 1], dtype: INT32, data: [6]}
    gradInput: {shape: [1, 1, 2, 2, 2], dtype: FLOAT}
  result: {gradInput: [0, 0, 0, 0, 0, 0, 0.4757, 0]}
errata:
  formula: It closes each window on the right, which would read past the input. The right end is excluded.
earlier:
  "9.0": {products: [a3, a2]}
