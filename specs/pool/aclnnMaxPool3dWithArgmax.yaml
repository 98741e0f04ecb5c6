format: 1
op: aclnnMaxPool3dWithArgmax
extends: sliding_windows
page: ops-nn/pooling/max_pool3d_with_argmax_v2/docs/aclnnMaxPool3dWithArgmax.md
header: aclnn_max_pool3d_with_argmax.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCDHW, NDHWC]
    except: {a3 a2: [NDHWC]}
    rank: [4, 5]
    strided: true
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array, length: [1, 3]}
  ceilMode: {in: bool}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: "with_spatial(self, counts)"}
  indices:
    out: tensor
    like: self
    dtypes: [INT32, INT64]
    except: {a3 a2: [INT64, NDHWC]}
    format: self.format
    shape: out.shape
let:
  pooled_axes: 3
  gaps: per_window_axis(dilation, 3)
rules:
  dilation-length: {holds: "len(dilation) in [1, 3]", says: dilation has one element or one for each axis}
  not-empty:
    holds: self.numel > 0
    says: self is not empty
    witness:
      self: [2, 2, 2, 0, 4]
      self.format: ND
      kernelSize: [2]
      stride: [1]
      padding: [1]
      dilation: [1]
  result-not-empty:
    holds: "0 not in with_spatial(self, counts)"
    when: self.format != NDHWC or self.rank == 5  # the page does not say which of four such axes are pooled
    says: no axis of the derived shape is 0
  no-dilation: {holds: all(gap == 1 for gap in dilation), products: [a3, a2], says: every dilation is 1}
  dilation-positive:
    holds: all(gap > 0 for gap in dilation)
    products: [950]
    says: every dilation is above 0
  volume-fits-int32:
    holds: prod(sizes) < 2**31
    products: [a3, a2]
    says: D * H * W fits INT32
    witness:
      self: "[1] * (lead.rank - 3) + [2048, 1024, 1024]"
      kernelSize: [2]
      stride: [512]
      padding: [0]
  format-fits-rank:
    holds: self.rank == 5
    when: self.format != ND
    says: an NCDHW or NDHWC tensor has five axes
errors:
  161001: [self-null, out-null]
  161002:
    [self-dtype, self-format, self-rank, result-not-empty, "*-length", kernel-positive, stride-positive,
     padding-not-negative, padding-within-half, no-dilation, dilation-positive]
dims: {depth: "sizes[0]"}
sample: sliding_pool.sample_maximum(lead.rank, lead.format == NDHWC, product == '950', 3)
independent: plane_axes(self, 3)
aten:
  call: max_pool3d_with_indices(self, kernel, steps, pads, gaps, ceilMode)
  when: self.format != NDHWC  # ATen takes channels first
oracle: sliding_pool.maximum(self, kernel, steps, pads, gaps, ceilMode)
example:
  args:
    self: {shape: [1, 1, 2, 2, 2], dtype: FLOAT, data: [1, 6, 2, 8, 4, 5, 7, 3]}
    kernelSize: [2, 2, 2]
    stride: [2, 2, 2]
    padding: [0, 0, 0]
    dilation: [1, 1, 1]
    ceilMode: false
    out: {shape: [1, 1, 1, 1, 1], dtype: FLOAT}
    indices: {shape: [1, 1, 1, 1, 1], dtype: INT32}
  result: {out: [8], indices: [3]}
errata:
  formula: The one for elements leaves out padding and dilation.
  indices: >-
    The page does not say how they count. An index is (d * H + h) * W + w, and any of equal maxima may be
    named.
  platform: One error row refuses other products. Like every call on such a product, that is open.
earlier:
  "8.5":
    rules:
      inner-null: {untestable: no call makes an intermediate result null}
      no-executor: {untestable: no call keeps the executor from being made}
    errors:
      161002: [volume-fits-int32]
      561103: [inner-null]
      561101: [no-executor]
    products: [a3, a2]
    params: {self out indices: {lacks: {a3 a2: [NCDHW]}}}
