format: 1
op: aclnnMaxPool2dWithMask
extends: sliding_windows
page: ops-nn/pooling/max_pool3d_with_argmax_v2/docs/aclnnMaxPool2dWithMask.md
header: aclnn_max_pool2d_with_indices.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [FLOAT16, BF16], "910": [BF16]}
    formats: [NCHW, ND]
    rank: [3, 4]
    strided: true
    values: {finite: true}
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array, length: [1, 2]}
  ceilMode: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: "with_spatial(self, counts)"}
  indices: {out: tensor, like: self, dtypes: [INT8], strided: false, format: self.format, shape: mask_shape}
let:
  pooled_axes: 2
  gaps: per_window_axis(dilation, 2)
  mask_shape: self.shape[:-2] + [prod(kernel), (ceil_div(prod(counts), 16) + 1) * 32]
rules:
  only-batch-empty: {holds: "0 not in self.shape[-3:]", says: "none of C, H and W is 0"}
  counts-not-negative:
    holds: min(counts) >= 0
    says: no axis of the derived shape is negative
    witness:
      self: "[2] * lead.rank"
      kernelSize: [5]
      stride: [1]
      padding: [0]
      out: self.shape
      indices: self.shape
  window-fits: {holds: 0 not in counts, says: no axis of the derived shape is 0}
  no-dilation: {holds: all(gap == 1 for gap in dilation), says: every dilation is 1}
  no-window-dropped: {holds: not drops_window, says: rounding up adds no window past the input}
  out-shape:
    holds: out.shape == with_spatial(self, counts)
    when: not drops_window
    says: out has the derived shape
  indices-shape:
    holds: indices.shape == mask_shape
    when: not drops_window
    says: indices has the derived shape
  format-fits-rank: {holds: self.rank == 4, when: self.format == NCHW, says: an NCHW tensor has four axes}
errors:
  161001: [self-null, out-null, kernelSize-null, stride-null, padding-null, dilation-null]
  161002:
    [self-dtype, self-format, self-rank, out-same-dtype, out-same-format, only-batch-empty,
     counts-not-negative, "*-shape", "*-length", kernel-positive, stride-positive, padding-not-negative,
     padding-within-half, no-dilation]
sample: sliding_pool.sample_maximum(lead.rank, false, false)
independent: range(-self.rank, -2)
aten: {call: "max_pool2d(self, kernel, steps, pads, gaps, ceilMode)", gives: [out]}
oracle: sliding_pool.maximum_and_mask(self, kernel, steps, pads, ceilMode, product == '910')
example:
  args:
    self:
      shape: [1, 1, 4, 3]
      dtype: FLOAT
      format: NCHW
      data: [0.085, -0.5147, -0.0212, -0.5654, -0.3222, 0.5847, 1.751, 0.9954, 0.1842, 0.8392, 0.4835, 0.9213]
    kernelSize: [2, 2]
    stride: [2, 2]
    padding: [0, 0]
    dilation: [1, 1]
    ceilMode: false
    out: {shape: [1, 1, 2, 1], dtype: FLOAT, format: NCHW}
    indices: {shape: [1, 1, 4, 64], dtype: INT8, format: NCHW}
  result: {out: [0.085, 1.751]}
errata:
  formula: >-
    The one for elements leaves out the padding, and the one for the shape only rounds down. It is open
    whether rounding up keeps a window that starts past the input, which 310p does not support.
earlier:
  "8.5":
    rules:
      format-fits-rank:
        holds: (self.format == NCHW) == (self.rank == 4)
        when: 'self.format in [ND, NCHW]'
        says: 'a tensor of three axes is ND, and one of four NCHW'
    products: [a3, a2]
