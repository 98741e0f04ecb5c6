format: 1
op: aclnnConvDepthwise2d
extends: aclnn
page: ops-nn/conv/convolution_forward/docs/aclnnConvDepthwise2d.md
header: aclnn_convolution.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW]
    unclear: {950: [HIFLOAT8]}
    rank: 4
    strided: true
    dims: [batch, channels, height, width]
  weight: {in: tensor, like: self}
  kernelSize: {in: int_array}
  bias:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: 1
    strided: true
    shape: "weight.shape[:1]"
  stride: {in: int_array, length: 2}
  padding: {in: int_array, length: 2}
  dilation: {in: int_array, length: 2}
  out:
    out: tensor
    like: self
    unclear: {950 a3 a2: [HIFLOAT8]}
    shape: "[self.shape[0], weight.shape[0], *out_sizes]"
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let:
  promoted: promote(self, weight)
  out_sizes: convolved_sizes(self.shape[2:], kernel_reach(weight.shape[2:], dilation), stride, padding)
  well_formed: len(padding) == 2 and min(stride + dilation) > 0 and min(padding) >= 0 and min(out_sizes) > 0
  # What cubeMathType lets the operands be converted to.
  precision: promoted if promoted != FLOAT or cubeMathType == 0 else FLOAT16 if cubeMathType == 2 else 'HF32'
rules:
  out-shape:
    holds: out.shape == [self.shape[0], weight.shape[0], *out_sizes]
    when: well_formed
    says: out has the shape that the formula gives
  out-like-operands:
    holds: out.dtype == self.dtype
    when: self.dtype == weight.dtype
    says: out has the dtype of self and weight
  one-dtype: {holds: self.dtype == weight.dtype, says: self and weight have one dtype}
  bias-given: {holds: bias is not null, says: there is a bias}
  bias-like-operands:
    holds: bias.dtype == self.dtype
    when: bias is not null
    says: bias has the dtype of self and weight
  filters-by-channel:
    holds: weight.shape[1] == 1 and weight.shape[0] % self.shape[1] == 0
    says: each filter has one channel, and each channel of self as many filters as the others
  has-channels: {holds: "self.shape[1] > 0", says: self has a channel}
  weight-not-empty: {holds: weight.numel > 0, says: weight is not empty}
  not-empty: {holds: self.numel > 0, says: self is not empty}
  kernelSize-fits: {holds: "kernelSize == weight.shape[2:]", says: kernelSize is H and W of weight}
  kernel-smaller:
    holds: weight.shape[2] < self.shape[2] and weight.shape[3] < self.shape[3]
    says: H and W of weight are below those of self
  kernel-fits: {holds: min(out_sizes) > 0, says: the padded input is no smaller than the dilated kernel}
  stride-range: {holds: all(1 <= step <= 63 for step in stride), says: "the strides lie in [1, 63]"}
  padding-range: {holds: all(0 <= amount <= 255 for amount in padding), says: "the padding lies in [0, 255]"}
  dilation-range: {holds: all(1 <= gap <= 255 for gap in dilation), says: "the dilations lie in [1, 255]"}
  channels-limit:
    holds: "self.shape[1] <= 65535"
    products: [a3, a2]
    says: "self has at most 65,535 channels"
    witness: {self: [1, 65536, 2, 2], weight: [65536, 1, 1, 1]}
  axes-limit: {holds: max(self.shape + weight.shape) <= 1000000, says: "no axis is above 1,000,000"}
  cube-fp16-not-bf16:
    {holds: cubeMathType != 2, when: "BF16 in [self.dtype, weight.dtype]", says: USE_FP16 is not used on BF16}
  inner-steps-work: {untestable: its row names no condition on the arguments}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-like-operands, "*-length", filters-by-channel, out-shape, has-channels]
  361001: [product-has-it]
  561103: [inner-steps-work]
compared: [bias-given, bias-like-operands, kernel-smaller]
dims: {filters: "weight.shape[0]", window: "prod(weight.shape[2:])"}
draw:
  self: "[size(), size(1, 65535), size(2), size(2)]"
  is_large: self.numel > 3000
  stride: "[pick([1, 1, 2, 2, 3, 63]) for _ in range(2)]"
  # Some small calls take one axis to the limits of padding and dilation.
  far: between(0, 1) if self.numel < 300 and chance(0.15) else -1
  dilation: "[pick([1, 40, 255] if at == far else [1, 1, 1, 2, 3]) for at in range(2)]"
  padding: "[255 if at == far else between(0, 1 if is_large else 3) for at in range(2)]"
  side: pick([3, 3, 1, 2, 5] + ([] if is_large else [4, 7]))
  taps: "[side, side if chance(0.6) else min(size(), 7 if is_large else 255)]"
  kernelSize: >-
    [max(min(most, one - 1, (one + 2 * amount - 1) // gap + 1), 1)
     for most, one, amount, gap in zip(taps, self.shape[2:], padding, dilation)]
  weight: "[self.shape[1] * pick([1, 1, 1, 2, 3]), 1, *kernelSize]"
  weight.dtype: lead.dtype
  bias: weight.shape[:1]
  bias.dtype: lead.dtype
  out.dtype: lead.dtype
  cubeMathType: pick([0, 0, 1, 3] + ([] if lead.dtype == BF16 else [2]))
allows:
  axis-past-10-million: {says: "the page allows no axis above 1,000,000"}
independent: {self: 0, out: 0}
aten: convolution(self, weight, bias, stride, padding, dilation, false, [0, 0], self.shape[1])
oracle: >-
  conv.convolve(self, weight, bias, stride, [padding_sides(padding, 2)], dilation, self.shape[1], null,
                precision, false)
example:
  args:
    self:
      shape: [2, 2, 2, 2]
      dtype: FLOAT
      format: NCHW
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    weight: {shape: [2, 1, 1, 1], dtype: FLOAT, format: NCHW, data: [1, 1]}
    kernelSize: [1, 1]
    bias: {shape: [2], dtype: FLOAT, data: [1, 1]}
    stride: [1, 1]
    padding: [0, 0]
    dilation: [1, 1]
    out: {shape: [2, 2, 2, 2], dtype: FLOAT, format: NCHW}
    cubeMathType: 1
  result: {out: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}
errata:
  dtypes: The table lets self and weight differ in dtype, and an error row refuses that. Such calls are open.
  bias: The page neither calls it optional nor, as that of aclnnConvTbc does, rules null out. Null is open.
  bias.dtype: For 950 the page neither ties it to that of self nor lets it differ. Another is open.
  weight: Its note supports an empty tensor, and also wants every axis above 0. An empty one is open.
  empty: The table lets the batch of self be 0, but not that of out. Such calls are open.
  HIFLOAT8: >-
    The page supports it on 950 but does not say how a result is rounded to it, so such calls are open.
