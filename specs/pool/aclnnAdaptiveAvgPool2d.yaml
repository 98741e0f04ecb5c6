format: 1
op: aclnnAdaptiveAvgPool2d
extends: aclnn
page: ops-nn/pooling/adaptive_avg_pool2d/docs/aclnnAdaptiveAvgPool2d.md
header: aclnn_adaptive_avg_pool2d.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    formats: [NCHW, NCL]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
    values:
      averaged: prod(ceil_div(n, max(count, 1)) for n, count in zip(self.shape[-2:], outputSize))
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: self.shape[:-2] + outputSize
rules:
  only-first-axis-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
  size-positive: {holds: min(outputSize) > 0, says: every element of outputSize is above 0}
  format-fits-rank:
    holds: (self.format == NCL) == (self.rank == 3)
    says: an NCL tensor has three axes, and an NCHW tensor four
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, self-format, out-same-dtype, out-same-format, size-positive, self-rank, outputSize-length,
     only-first-axis-empty, out-shape]
draw:
  outputSize: "[1, 1] if chance(0.15) else [resized(n) for n in self.shape[-2:]]"
independent: range(-self.rank, -2)
aten: _adaptive_avg_pool2d(self, outputSize)
oracle: adaptive_pool.average(self, outputSize)
example:
  args:
    self:
      shape: [2, 2, 3, 3]
      dtype: FLOAT
      format: NCHW
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
             19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
    outputSize: [2, 2]
    out: {shape: [2, 2, 2, 2], dtype: FLOAT, format: NCHW}
  result: {out: [3, 4, 6, 7, 12, 13, 15, 16, 21, 22, 24, 25, 30, 31, 33, 34]}
errata:
  formula: The page has none. Window i of an axis is [floor(i * in / out), ceil((i + 1) * in / out)).
earlier:
  "9.0":
    page: ops-nn/pooling/adaptive_avg_pool3d/docs/aclnnAdaptiveAvgPool2d.md
    products: [a3, a2, 310p, 910]
    open: [only-first-axis-empty]
  "8.5":
    products: [a3, a2]
    params: {out: {strided: false}}
    compared: [out-contiguous]
