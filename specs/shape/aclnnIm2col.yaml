format: 1
op: aclnnIm2col
extends: aclnn
page: ops-math/conversion/im2col/docs/aclnnIm2col.md
header: aclnn_im2col.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL,
      COMPLEX32, COMPLEX64]
    except:
      a3 a2: [DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL, COMPLEX32, COMPLEX64]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
  kernelSize: {in: int_array, length: 2}
  dilation: {in: int_array, length: 2}
  padding: {in: int_array, length: 2}
  stride: {in: int_array, length: 2}
  out:
    out: tensor
    like: self
    rank: [2, 3]
    dtype: self.dtype
    shape: self.shape[:-3] + [self.shape[-3] * prod(kernelSize), prod(counts)]
let:
  counts: window_counts(self.shape[-2:], kernelSize, stride, padding, dilation, false)
rules:
  kernel-positive: {holds: all(n > 0 for n in kernelSize), says: every element of kernelSize is above 0}
  dilation-positive: {holds: all(n > 0 for n in dilation), says: every dilation is above 0}
  stride-positive: {holds: all(n > 0 for n in stride), says: every stride is above 0}
  padding-not-negative: {holds: all(n >= 0 for n in padding), says: no padding is negative}
  window-fits: {holds: all(n > 0 for n in counts), says: a window fits into the padded input}
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-rank, "*-length", kernel-positive, dilation-positive, stride-positive,
    padding-not-negative, out-rank, out-shape]
dims: {window: prod(kernelSize), windows: prod(counts)}
sample: columns.sample(lead.rank)
independent: {self: "[0] if self.rank == 4 else []", out: "[0] if self.rank == 4 else []"}
aten: im2col(self, kernelSize, dilation, padding, stride)
oracle: columns.unfold(self, kernelSize, dilation, padding, stride)
piecewise: columns.unfold_in_windows(self, kernelSize, dilation, padding, stride, counts)
example:
  args:
    self: {shape: [2, 2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    kernelSize: [2, 2]
    dilation: [1, 1]
    padding: [1, 1]
    stride: [2, 2]
    out: {shape: [8, 4], dtype: FLOAT}
  result:
    out: [0, 0, 0, 4, 0, 0, 3, 5, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 10, 0, 0, 9, 11, 0, 7, 0, 0, 6, 8, 0, 0]
errata:
  formula: It gives only the shape. The order of the elements and the zeros of the padding are PyTorch's.
earlier:
  "8.5": {products: [a3, a2]}
