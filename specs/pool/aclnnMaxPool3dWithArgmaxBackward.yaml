format: 1
op: aclnnMaxPool3dWithArgmaxBackward
extends: sliding_windows
page: ops-nn/pooling/max_pool3d_grad_with_argmax/docs/aclnnMaxPool3dWithArgmaxBackward.md
header: aclnn_max_pool3d_with_argmax_backward.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
lead: self
params:
  gradOutput: {in: tensor, like: self, dtype: self.dtype, shape: "with_spatial(self, counts)"}
  self: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [4, 5], strided: true}
  indices:
    in: tensor
    like: self
    dtypes: [INT32, INT64]
    except: {a3 a2: [INT64]}
    shape: gradOutput.shape
    values: {index_below: prod(sizes), duplicates: true}
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array, length: [1, 3]}
  ceilMode: {in: bool}
  gradInput: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  pooled_axes: 3
  gaps: per_window_axis(dilation, 3)
rules:
  dilation-length: {holds: "len(dilation) in [1, 3]", says: dilation has one element or one for each axis}
  not-empty: {holds: self.numel > 0, says: self is not empty}
  window-fits: {holds: min(counts) > 0, says: a window fits along each axis}
  no-dilation: {holds: all(gap == 1 for gap in dilation), says: every dilation is 1}
  volume-fits-int32:
    holds: prod(sizes) < 2**31
    products: [a3, a2]
    says: D * H * W fits INT32
    witness:
      self: "[1] * (lead.rank - 3) + [2048, 1024, 1024]"
      kernelSize: [2]
      stride: [512]
      padding: [0]
errors:
  161001: [self-null, indices-null]
  161002:
    ["*-dtype", "*-format", indices-shape, gradInput-shape, "*-length", kernel-positive, stride-positive,
     padding-not-negative, padding-within-half]
dims: {depth: "sizes[0]"}
sample: sliding_pool.sample_maximum(lead.rank, false, false, 3)
data: sliding_pool.pooled_indices(self, kernel, steps, pads, gaps, ceilMode)
independent: range(-self.rank, -3)
aten: max_pool3d_with_indices_backward(gradOutput, self, kernel, steps, pads, gaps, ceilMode, indices)
oracle: sliding_pool.maximum_backward(gradOutput, self, indices, counts, kernel, steps, pads, gaps)
example:
  args:
    gradOutput: {shape: [1, 1, 1, 1, 1], dtype: FLOAT, data: [0.4757]}
    self:
      shape: [1, 1, 2, 2, 2]
      dtype: FLOAT
      data: [0.085, -0.5147, -0.0212, -0.5654, -0.3222, 0.5847, 1.751, 0.9954]
    indices: {shape: [1, 1, 1, 1, 1], dtype: INT32, data: [6]}
    kernelSize: [2, 2, 2]
    stride: [2, 2, 2]
    padding: [0, 0, 0]
    dilation: [1, 1, 1]
    ceilMode: false
    gradInput: {shape: [1, 1, 2, 2, 2], dtype: FLOAT}
  result: {gradInput: [0, 0, 0, 0, 0, 0, 0.4757, 0]}
errata:
  platform: One error row refuses other products. Like every call on such a product, that is open.
earlier:
  "8.5":
    open: [dilation-length]
    errors: {161002: [no-dilation, volume-fits-int32]}
    products: [a3, a2]
    errata:
      indices.formats: &plain Its row says NCDHW, but also the format of self, which is ND.
      gradInput.formats: *plain
