format: 1
op: aclnnAvgPool2d
extends: sliding_windows
page: ops-nn/pooling/avg_pool3_d/docs/aclnnAvgPool2d.md
header: aclnn_avgpool2d.h
products: [950, a3, a2, 310p, 910]
rename: {stride: strides, padding: paddings}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    formats: [NCHW, NCL]
    rank: [3, 4]
    strided: true
    values: {averaged: prod(kernel)}
  kernelSize: {in: int_array}
  strides: {in: int_array}
  paddings: {in: int_array}
  ceilMode: {in: bool}
  countIncludePad: {in: bool}
  divisorOverride: {in: int64}
  cubeMathType: {in: int8, choices: [0, 1, 2]}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: "with_spatial(self, counts)"}
let:
  pooled_axes: 2
  gaps: [1, 1]
  math_types: >-
    [1, 2] if self.dtype == FLOAT and product in ['310p', '910']
    else [0, 2] if self.dtype == FLOAT and product in ['a3', 'a2']
    else [0, 1] if self.dtype == BF16 and product in ['a3', 'a2']
    else [0, 1, 2]
  in_half: >-
    self.dtype == FLOAT16 or cubeMathType == 2
    or (self.dtype == FLOAT and (cubeMathType == 1 or 0 not in math_types))
rules:
  not-empty: {holds: self.numel > 0, says: self is not empty}
  kernel-given: {holds: len(kernelSize) > 0, says: kernelSize is not empty}
  paddings-given: {holds: len(paddings) > 0, says: paddings is not empty}
  window-fits: {holds: min(counts) > 0, says: a window fits along each axis}
  math-type-supported:
    holds: cubeMathType in math_types
    says: the product supports cubeMathType for this dtype
  format-fits-rank:
    holds: (self.format == NCL) == (self.rank == 3)
    says: an NCL tensor has three axes, and an NCHW tensor four
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", out-same-dtype, out-same-format, paddings-not-negative, kernel-positive,
     strides-positive, kernel-given, paddings-given, out-shape, paddings-within-half]
compared: [math-type-supported]
draw:
  cubeMathType: math_types[0] if chance(0.5) else pick(math_types)
sample: sliding_pool.sample_average_2d(lead.rank)
independent: range(-self.rank, -2)
aten:
  - call: avg_pool2d(self, kernelSize, strides, paddings, ceilMode, countIncludePad)
    when: divisorOverride == 0
  - call: avg_pool2d(self, kernelSize, strides, paddings, ceilMode, countIncludePad, divisorOverride)
oracle: sliding_pool.average(self, kernel, steps, pads, ceilMode, countIncludePad, divisorOverride, in_half)
errata:
  formula: >-
    It only rounds down and always divides by the whole window. ceilMode rounds up, and the divisor follows
    countIncludePad. Where ceilMode takes a window past the padding, that part may be counted or not.
earlier:
  "9.0":
    rules:
      strides-given: {holds: len(strides) > 0, says: strides is not empty}
      no-window-dropped: {holds: not drops_window, says: rounding up adds no window past the input}
      out-shape:
        holds: out.shape == with_spatial(self, counts)
        when: not drops_window
        says: out has the derived shape
      out-lacks-window:
        holds: out.shape == with_spatial(self, counts)
        when: drops_window
        says: out has the derived shape, without a window past the input
    compared: [math-type-supported, strides-given, no-window-dropped]
  "8.5":
    products: [a3, a2]
    params: {cubeMathType: {choices: [0, 1, 2, 3]}}
    let:
      math_types: "[0, 1, 2, 3] if self.dtype == FLOAT else [0, 1] if self.dtype == BF16 else [0, 1, 2]"
      in_half: self.dtype == FLOAT16 or cubeMathType == 2
      in_hf32: self.dtype == FLOAT and cubeMathType in [1, 3]
    oracle: >-
      sliding_pool.average(self, kernel, steps, pads, ceilMode, countIncludePad, divisorOverride, in_half,
                           in_hf32)
