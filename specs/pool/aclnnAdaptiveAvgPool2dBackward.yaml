format: 1
op: aclnnAdaptiveAvgPool2dBackward
extends: adaptive_gradient
page: ops-nn/pooling/adaptive_avg_pool2d_grad/docs/aclnnAdaptiveAvgPool2dBackward.md
header: aclnn_adaptive_avg_pool2d_backward.h
products: [950, a3, a2, 310p, 910]
deterministic: false
deterministic_on_request: true
lead: self
params:
  gradOutput:
    in: tensor
    like: self
    dtype: self.dtype
    format: self.format
    dims: [_..., out_height, out_width]
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    formats: [ND, NCHW, NCL]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
let: {pooled_axes: 2}
rules:
  not-empty: {holds: self.numel > 0 and gradOutput.numel > 0, says: neither input is empty}
  format-fits-rank:
    holds: (self.format == NCL) == (self.rank == 3)
    when: self.format != ND
    says: an NCL tensor has three axes, and an NCHW tensor four
errors:
  161001: [gradOutput-null, self-null]
  161002:
    [gradOutput-dtype, self-dtype, gradOutput-format, self-format, gradOutput-same-dtype, gradOutput-rank,
     self-rank, same-leading-axes]
independent: range(-self.rank, -2)
aten: _adaptive_avg_pool2d_backward(gradOutput, self)
oracle: adaptive_pool.average_backward(gradOutput, self, pooled_axes)
example:
  args:
    gradOutput: {shape: [1, 1, 3, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    self: {shape: [1, 1, 4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [1, 1, 4, 2], dtype: FLOAT}
  result: {out: [0.5, 1, 2, 3, 4, 5, 2.5, 3]}
errata:
  gradOutput.dtypes: The note on BF16 names only self and out, but gradOutput must have the dtype of self.
earlier:
  "9.1": {errors: {161002: [not-empty]}}
  "9.0":
    page: ops-nn/pooling/adaptive_avg_pool3d_grad/docs/aclnnAdaptiveAvgPool2dBackward.md
    products: [a3, a2, 310p, 910]
  "8.5":
    products: [a3, a2]
    params: {out: {strided: false}}
    errors: {161002: [gradOutput-same-format]}
    compared: [out-contiguous]
