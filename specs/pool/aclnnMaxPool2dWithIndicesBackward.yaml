format: 1
op: aclnnMaxPool2dWithIndicesBackward
extends: sliding_windows
page: ops-nn/pooling/max_pool3d_grad_with_argmax/docs/aclnnMaxPool2dWithIndicesBackward.md
header: aclnn_max_pool2d_with_indices_backward.h
products: [950, a3, a2]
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
    formats: [ND, NCHW, NHWC]
    except: {a3 a2: [FLOAT16, BF16, NHWC]}
    rank: [3, 4]
    strided: true
    values: {finite: true}
  indices:
    in: tensor
    like: self
    dtypes: [INT32, INT64]
    except: {a3 a2: [INT64, NHWC]}
    format: self.format
    shape: gradOutput.shape
    values: {index_below: prod(sizes), duplicates: true}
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
  no-dilation: {holds: all(gap == 1 for gap in dilation), products: [a3, a2], says: every dilation is 1}
  dilation-for-each-axis: {holds: len(dilation) != 1, products: [a3, a2], says: dilation has two elements}
  dilation-positive:
    holds: all(gap > 0 for gap in dilation)
    products: [950]
    says: every dilation is above 0
  format-fits-rank:
    holds: self.rank == 4
    when: self.format != ND
    says: an NCHW or NHWC tensor has four axes
errors:
  161001: [self-null, indices-null]
  161002:
    ["*-dtype", "*-format", indices-shape, gradInput-shape, kernelSize-length, kernel-positive, stride-length,
     stride-positive, padding-length, padding-not-negative, padding-within-kernel, no-dilation,
     dilation-positive]
compared: [dilation-for-each-axis]
sample: sliding_pool.sample_maximum(lead.rank, lead.format == NHWC, product == '950')
data: sliding_pool.pooled_indices(self, kernel, steps, pads, gaps, ceilMode)
independent: plane_axes(self, 2)
aten:
  call: max_pool2d_with_indices_backward(gradOutput, self, kernel, steps, pads, gaps, ceilMode, indices)
  when: self.format != NHWC  # ATen takes channels first
oracle: sliding_pool.maximum_backward(gradOutput, self, indices, counts, kernel, steps, pads, gaps)
example:
  args:
    gradOutput: {shape: [1, 1, 2, 1], dtype: FLOAT, format: NCHW, data: [0.4757, 0.1726]}
    self:
      shape: [1, 1, 4, 3]
      dtype: FLOAT
      format: NCHW
      data: [0.085, -0.5147, -0.0212, -0.5654, -0.3222, 0.5847, 1.751, 0.9954, 0.1842, 0.8392, 0.4835, 0.9213]
    indices: {shape: [1, 1, 2, 1], dtype: INT32, format: NCHW, data: [0, 6]}
    kernelSize: [2, 2]
    stride: [2, 2]
    padding: [0, 0]
    dilation: [1, 1]
    ceilMode: false
    gradInput: {shape: [1, 1, 4, 3], dtype: FLOAT, format: NCHW}
  result: {gradInput: [0.4757, 0, 0, 0, 0, 0, 0.1726, 0, 0, 0, 0, 0]}
errata:
  padding: >-
    A row refuses one above its window. Pooling refuses one above half of it, so those between are open.
  gradInput.dtypes: The note for A2 and A3 names only gradOutput and self. The header limits gradInput too.
earlier:
  "8.5":
    errors: {161002: [padding-within-half]}
    rules:
      format-fits-rank:
        holds: (self.format == NCHW) == (self.rank == 4)
        when: self.format in [ND, NCHW]
        says: a tensor of four axes is NCHW, and one of three is ND, which stands for the page's CHW
    products: [a3, a2]
