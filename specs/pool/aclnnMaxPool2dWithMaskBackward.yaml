format: 1
op: aclnnMaxPool2dWithMaskBackward
extends: sliding_windows
page: ops-nn/pooling/max_pool3d_grad_with_argmax/docs/aclnnMaxPool2dWithMaskBackward.md
header: aclnn_max_pool2d_with_indices_backward.h
products: [a3, a2, 910]
deterministic: false
deterministic_on_request: true
lead: self
params:
  gradOutput:
    in: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, counts)
    values: {finite: true}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW]
    rank: 4
    strided: true
    values: {finite: true}
  indices:
    in: tensor
    like: self
    dtypes: [INT8]
    shape: self.shape[:-2] + [prod(kernel), (ceil_div(prod(counts), 16) + 1) * 32]
    values: {min: 0, max: 0}  # other bytes might point outside a plane
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array, length: [1, 2]}
  ceilMode: {in: bool}
  gradInput: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
let:
  pooled_axes: 2
  gaps: per_window_axis(dilation, 2)
rules:
  not-empty: {holds: self.numel > 0, says: self is not empty}
  window-fits: {holds: min(counts) > 0, says: a window fits along each axis}
  padding-within-kernel:
    holds: all(amount <= width for amount, width in zip(pads, kernel))
    says: no padding is above its window
  no-dilation: {holds: all(gap == 1 for gap in dilation), says: every dilation is 1}
  no-window-dropped: {holds: not drops_window, says: rounding up adds no window past the input}
errors:
  161001: [self-null, indices-null]
  161002:
    ["*-dtype", "*-format", gradInput-shape, kernelSize-length, kernel-positive, stride-length,
     stride-positive, padding-length, padding-not-negative, padding-within-kernel, no-dilation]
sample: sliding_pool.sample_maximum(lead.rank, false, false)
undefined: The gradient follows a mask that only aclnnMaxPool2dWithMask makes, and no page gives its layout.
errata:
  indices: >-
    A row refuses another shape than that of gradOutput, which the example has. The mask has the shape that
    aclnnMaxPool2dWithMask gives it, and any other is open.
  padding: >-
    A row refuses one above its window. Pooling refuses one above half of it, so those between are open.
earlier:
  "8.5":
    errors: {161002: [padding-within-half]}
    products: [a3, a2]
