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
let:
  first_filled: 0 if product == '310p' else 1
rules:
  self-not-empty:
    holds: "0 not in self.shape[first_filled:]"
    says: no axis of self is 0, other than a first that is exempt
  out-not-empty:
    holds: "0 not in out.shape[first_filled:]"
    says: no axis of out is 0, other than a first that is exempt
  first-axis-not-empty:
    holds: self.shape[0] > 0
    products: [950, a3, a2]
    says: the first axis of self is not 0
  format-fits-rank: {holds: self.rank == 5, when: self.format == NCDHW, says: an NCDHW tensor has five axes}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, self-format, out-same-dtype, self-rank, self-not-empty, out-not-empty, outputSize-length,
     out-shape]
compared: [first-axis-not-empty]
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
    The published page refuses a 0 on any axis. From 9.1 the page in the repository exempts the first axis,
    except on 310p, so those calls are open.
  formula: The page has none. Window i of an axis is [floor(i * in / out), ceil((i + 1) * in / out)).
earlier:
  "9.0":
    let: {first_filled: 0}
    rules: {first-axis-not-empty: null}
  "8.5":
    products: [a3, a2]
    open: [self-not-empty, out-not-empty]
