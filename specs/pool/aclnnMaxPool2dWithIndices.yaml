format: 1
op: aclnnMaxPool2dWithIndices
extends: sliding_windows
page: ops-nn/pooling/max_pool3d_with_argmax_v2/docs/aclnnMaxPool2dWithIndices.md
header: aclnn_max_pool2d_with_indices.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCHW, NHWC]
    except: {a3 a2: [NHWC]}
    rank: [3, 4]
    strided: true
    values: {finite: "product != '950'"}
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array, length: [1, 2]}
  ceilMode: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: "with_spatial(self, counts)"}
  indices:
    out: tensor
    like: self
    dtypes: [INT32, INT64]
    format: self.format
    shape: with_spatial(self, counts)
let:
  pooled_axes: 2
  gaps: per_window_axis(dilation, 2)
  # The page does not say which of three NHWC axes are pooled.
  axes_known: self.format != NHWC or self.rank == 4
rules:
  not-empty:
    holds: self.numel > 0
    says: self is not empty
    witness: {self: [2, 2, 0, 4], self.format: ND, kernelSize: [2], stride: [1], padding: [1], dilation: [1]}
  result-not-empty:
    holds: "0 not in with_spatial(self, counts)"
    when: axes_known
    says: no axis of the derived shape is 0
  out-shape:
    holds: out.shape == with_spatial(self, counts)
    when: axes_known
    says: out has the derived shape
  indices-shape:
    holds: indices.shape == with_spatial(self, counts)
    when: axes_known
    says: indices has the derived shape
  no-dilation: {holds: all(gap == 1 for gap in dilation), products: [a3, a2], says: every dilation is 1}
  dilation-positive:
    holds: all(gap > 0 for gap in dilation)
    products: [950]
    says: every dilation is above 0
  format-fits-rank:
    holds: self.rank == 4
    when: self.format != ND
    says: an NCHW or NHWC tensor has four axes
errors:
  161001: [self-null, out-null]
  161002:
    [self-dtype, self-format, self-rank, result-not-empty, "*-length", kernel-positive, stride-positive,
     padding-not-negative, padding-within-half, no-dilation, "*-shape", out-same-dtype, out-same-format]
sample: sliding_pool.sample_maximum(lead.rank, lead.format == NHWC, product == '950')
independent: plane_axes(self, 2)
aten:
  call: max_pool2d_with_indices(self, kernelSize, stride, padding, dilation, ceilMode)
  when: self.format != NHWC  # ATen takes channels first
oracle: sliding_pool.maximum(self, kernel, steps, pads, gaps, ceilMode)
example:
  args:
    self:
      shape: [1, 1, 4, 3]
      dtype: FLOAT
      data: [0.085, -0.5147, -0.0212, -0.5654, -0.3222, 0.5847, 1.751, 0.9954, 0.1842, 0.8392, 0.4835, 0.9213]
    kernelSize: [2, 2]
    stride: [2, 2]
    padding: [0, 0]
    dilation: [1, 1]
    ceilMode: false
    out: {shape: [1, 1, 2, 1], dtype: FLOAT}
    indices: {shape: [1, 1, 2, 1], dtype: INT32}
  result: {out: [0.085, 1.751], indices: [0, 6]}
errata:
  formula: The one for elements leaves out padding and dilation, and the one for the shape only rounds down.
  indices: The page does not say how they count. An index is h * W + w, and any of equal maxima may be named.
earlier:
  "9.0":
    open: [out-same-dtype, out-same-format]
    let:
      axes_known: (self.format != NHWC or self.rank == 4) and not (product == '950' and drops_window)
    rules:
      no-window-dropped:
        holds: not drops_window
        products: [950]
        says: rounding up adds no window past the input
  "8.5":
    products: [a3, a2]
    params: {out indices: {strided: false}}
    # A row refuses a wrong dilation, but nothing says which are.
    open: [no-dilation]
    rules:
      dilation-positive: {products: [950, a3, a2]}
    compared: [no-dilation, "*-contiguous"]
