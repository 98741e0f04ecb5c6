format: 1
op: aclnnAvgPool2dBackward
extends: sliding_windows
page: ops-nn/pooling/avg_pool3_d_grad/docs/aclnnAvgPool2dBackward.md
header: aclnn_avgpool2d_backward.h
products: [950, a3, a2, 310p, 910]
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
    values: {divided: prod(kernel)}
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    formats: [NCHW, NCL]
    rank: [3, 4]
    strided: true
  kernelSize: {in: int_array}
  stride: {in: int_array}
  padding: {in: int_array}
  ceilMode: {in: bool}
  countIncludePad: {in: bool}
  divisorOverride: {in: int64}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
  gradInput: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
let:
  pooled_axes: 2
  gaps: [1, 1]
  # The limits of 950 are for global pooling, which the page does not define. Any lone window is taken as
  # such.
  math_types: >-
    ([1, 2] if self.dtype == FLOAT else [0, 1, 2]) if product in ['310p', '910']
    else [0, 1, 2, 3] if self.dtype == FLOAT or (product == '950' and counts != [1, 1])
    else [0, 1] if self.dtype == BF16 else [0, 1, 2]
  precision: >-
    FLOAT16 if cubeMathType == 2 or product in ['310p', '910']
    else 'HF32' if self.dtype == FLOAT and cubeMathType in [1, 3] else self.dtype
rules:
  not-empty: {holds: self.numel > 0, says: self is not empty}
  window-fits: {holds: min(counts) > 0, says: a window fits along each axis}
  kernel-not-negative: {holds: all(width >= 0 for width in kernelSize), says: no window is negative}
  stride-not-negative: {holds: all(step >= 0 for step in stride), says: no stride is negative}
  math-type-supported:
    holds: cubeMathType in math_types
    says: the product supports cubeMathType for this dtype
  divisor-within-255:
    holds: -255 <= divisorOverride <= 255
    products: [310p, 910]
    says: divisorOverride is from -255 to 255
  divisor-surely-supported:
    holds: -255 <= divisorOverride <= 255
    products: [a3, a2]
    says: >-
      divisorOverride is from -255 to 255, since a row refuses a range that is given only for other products
  format-fits-rank:
    holds: (self.format == NCL) == (self.rank == 3)
    says: an NCL tensor has three axes, and an NCHW tensor four
errors:
  161001: [gradOutput-null, self-null, kernelSize-null, padding-null, gradInput-null]
  161002:
    ["*-dtype", "*-format", gradInput-same-dtype, gradInput-same-format, "*-rank", kernelSize-length,
     stride-length, kernel-not-negative, stride-not-negative, cubeMathType-choice, padding-within-half,
     divisor-within-255]
compared: [math-type-supported, divisor-surely-supported]
draw:
  cubeMathType: math_types[0] if chance(0.5) else pick(math_types)
  divisorOverride: pick([0, 0, 0, 0, 0, 1, 3, 7, 256 if product == '950' else 255, -2])
sample: sliding_pool.sample_average_2d(lead.rank, '')
independent: range(-self.rank, -2)
aten:
  - call: avg_pool2d_backward(gradOutput, self, kernel, steps, pads, ceilMode, countIncludePad, null)
    when: divisorOverride == 0
  - call: >-
      avg_pool2d_backward(gradOutput, self, kernel, steps, pads, ceilMode, countIncludePad, divisorOverride)
oracle: >-
  sliding_pool.average_backward(gradOutput, sizes, kernel, steps, pads, ceilMode, countIncludePad,
                                divisorOverride, precision)
errata:
  gradOutput.dtypes: &bf16 The note on BF16 names self and out, as the page of aclnnAvgPool2d does.
  gradInput.dtypes: *bf16
  formula: >-
    It is not the gradient of the mean. Each element gets a share from every window that holds it, with the
    divisors of aclnnAvgPool2d.
earlier:
  "9.0":
    rules:
      stride-given: {holds: len(stride) > 0, says: stride is not empty}
      no-window-dropped: {holds: not drops_window, says: rounding up adds no window past the input}
    errors: {161002: [stride-given]}
    compared: [math-type-supported, divisor-surely-supported, no-window-dropped]
  "8.5": {products: [a3, a2]}
