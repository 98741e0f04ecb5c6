format: 1
op: aclnnAvgPool3d
extends: sliding_windows
page: ops-nn/pooling/avg_pool3_d/docs/aclnnAvgPool3d.md
header: aclnn_avgpool3d.h
products: [950, a3, a2, 310p]
params:
  # The header allows an empty self.
  self:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [4, 5], strided: true,
     values: {averaged: prod(kernel)}}
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  ceilMode: {in: bool}
  countIncludePad: {in: bool}
  divisorOverride: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: "with_spatial(self, counts)"}
let: {pooled_axes: 3, gaps: [1, 1, 1]}
rules:
  kernel-within-input:
    holds: all(width <= n for width, n in zip(kernel, sizes))
    says: no window is longer than its axis
    witness: {self: "[2, 3, 4, 3]", kernelSize: "[2, 2, 4]", padding: "[1]"}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", out-same-dtype, out-same-format, "*-length", kernel-positive, kernel-within-input,
     stride-positive, padding-not-negative, padding-within-half, out-shape]
dims: {depth: "sizes[0]"}
sample: sliding_pool.sample_average_3d(lead.rank)
independent: range(-self.rank, -3)
aten:
  - call: avg_pool3d(self, kernelSize, stride, padding, ceilMode, countIncludePad)
    when: divisorOverride == 0
  - call: avg_pool3d(self, kernelSize, stride, padding, ceilMode, countIncludePad, divisorOverride)
oracle: sliding_pool.average(self, kernel, steps, pads, ceilMode, countIncludePad, divisorOverride)
errata:
  formula: >-
    It only rounds down and always divides by the whole window. ceilMode rounds up, and the divisor follows
    countIncludePad. Where ceilMode takes a window past the padding, that part may be counted or not.
earlier:
  "9.0":
    rules:
      no-window-dropped: {holds: not drops_window, says: rounding up adds no window past the input}
      out-shape:
        holds: out.shape == with_spatial(self, counts)
        when: not drops_window
        says: out has the derived shape
      out-lacks-window:
        holds: out.shape == with_spatial(self, counts)
        when: drops_window
        says: out has the derived shape, without a window past the input
    compared: [no-window-dropped]
  "8.5":
    products: [950, a3, a2]
    open: [kernel-within-input]
