format: 1
op: aclnnAdaptiveAvgPool3d
extends: aclnn
page: ops-nn/pooling/adaptive_avg_pool3d/docs/aclnnAdaptiveAvgPool3d.md
header: aclnn_adaptive_avg_pool3d.h
products: [950, a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [BF16]}
    formats: [NCDHW, ND]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
    values:
      averaged: prod(ceil_div(n, max(count, 1)) for n, count in zip(self.shape[-3:], outputSize))
  outputSize: {in: int_array, length: 3, dims: [out_depth, out_height, out_width]}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: self.shape[:-3] + outputSize
rules:
  self-not-empty: {holds: self.numel > 0, says: every axis of self is above 0}
  out-not-empty: {holds: out.numel > 0, says: every axis of out is above 0}
  format-fits-rank: {holds: self.rank == 5, when: self.format == NCDHW, says: an NCDHW tensor has five axes}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, self-format, out-same-dtype, self-rank, self-not-empty, out-not-empty, outputSize-length,
     out-shape]
draw:
  outputSize: "[1, 1, 1] if chance(0.15) else [resized(n) for n in self.shape[-3:]]"
independent: range(-self.rank, -3)
aten: _adaptive_avg_pool3d(self, outputSize)
oracle: adaptive_pool.average(self, outputSize)
example:
  args:
    self:
      shape: [2, 1, 2, 2, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
             1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    outputSize: [2, 2, 2]
    out: {shape: [2, 1, 2, 2, 2], dtype: FLOAT}
  result:
    out: [1.5, 3.5, 5.5, 7.5, 9.5, 11.5, 13.5, 15.5, 1.5, 3.5, 5.5, 7.5, 9.5, 11.5, 13.5, 15.5]
errata:
  self: >-
    The published page refuses a 0 on any axis, and this spec follows it. From 9.1 the page in the repository
    exempts the first axis, except on 310p.
  formula: The page has none. Window i of an axis is [floor(i * in / out), ceil((i + 1) * in / out)).
earlier:
  "8.5":
    products: [a3, a2]
    open: [self-not-empty, out-not-empty]
