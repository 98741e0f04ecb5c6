format: 1
op: aclnnConvTbc
extends: time_batch_channels
page: ops-nn/conv/convolution_forward/docs/aclnnConvTbc.md
header: aclnn_convolution.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCL]
    unclear: {950: [HIFLOAT8]}
    rank: 3
    strided: true
    values: {summed: "prod(weight.shape[:2])"}
  weight: {in: tensor, like: self, values: {summed: "prod(weight.shape[:2])"}}
  bias:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCL]
    except: {950: [NCL]}
    rank: 1
    strided: true
    dtype: self.dtype
    shape: weight.shape[2:]
    values: {summed: "prod(weight.shape[:2])"}
  pad: {in: int64}
  output: {out: tensor, like: self, unclear: {950 a3 a2: [HIFLOAT8]}, shape: out_shape}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let: {series: self}
rules:
  output-shape:
    holds: output.shape == out_shape
    when: "out_shape[0] > 0 and pad >= 0"
    says: output has the shape that the formula gives
  output-like-operands:
    holds: output.dtype == self.dtype
    when: self.dtype == weight.dtype
    says: output has the dtype of self and weight
  one-dtype: {holds: self.dtype == weight.dtype, says: self and weight have one dtype}
  bias-plain: {holds: bias.format == ND, products: [950], says: bias is ND}
  length-not-negative:
    holds: out_shape[0] >= 0
    says: the formula gives no negative length
    witness: {self: [2, 1, 2], weight: [5, 2, 2], pad: 0, output: [1, 1, 2]}
  pad-range: {holds: 0 <= pad <= 255, says: "pad lies in [0, 255]"}
  kernel-limit:
    holds: "weight.shape[0] <= 255"
    products: [950]
    says: the kernel has at most 255 taps
    witness: {self: [256, 1, 2], weight: [256, 2, 2]}
  cube-keeps-float:
    holds: cubeMathType != 0
    when: self.dtype == FLOAT
    products: [a3, a2]
    says: KEEP_DTYPE is not used on FLOAT
  cube-fp16-not-bf16: {holds: cubeMathType != 2, when: self.dtype == BF16, says: USE_FP16 is not used on BF16}
  inner-steps-work: {untestable: its row names no condition on the arguments}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", self-format, weight-format, output-format, bias-plain, output-like-operands, output-shape,
     length-not-negative, self-rank, weight-rank, bias-rank, same-channels, bias-shape]
  361001: [product-has-it]
  561103: [inner-steps-work]
draw:
  self: drawn
  output.dtype: lead.dtype
  cubeMathType: >-
    pick([1, 3] + ([] if lead.dtype == BF16 else [2]) + ([0, 0] if lead.dtype != FLOAT or product == '950'
    else []))
independent: [{self: 1, output: 1}, {weight: 2, bias: 0, output: 2}]
aten: conv_tbc(self, weight, bias, pad)
oracle: conv_tbc.convolve(self, weight, bias, pad, precision)
example:
  args:
    self: {shape: [2, 2, 3], dtype: FLOAT, format: NCL, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    weight:
      shape: [3, 3, 4]
      dtype: FLOAT
      format: NCL
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
             1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    bias: {shape: [4], dtype: FLOAT, data: [1, 1, 1, 1]}
    pad: 1
    output: {shape: [2, 2, 4], dtype: FLOAT, format: NCL}
    cubeMathType: 1
  result: {output: [7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7]}
errata:
  shapes: >-
    The table and two error rows order the axes as (N, C, H) and (Cout, Cin, K). The name, the formula and the
    example have (H, N, C) and (K, Cin, Cout), so the rows are read in that order.
  dtypes: The table lets self and weight differ in dtype, and an error row refuses that. Such calls are open.
  HIFLOAT8: >-
    The page supports it on 950 but does not say how a result is rounded to it, so such calls are open.
  bias.formats: The table has ND alone, and the constraints let a2 and a3 take NCL too.
earlier:
  "9.0":
    params: {bias: {lacks: {a3 a2: [NCL]}}}
    rules: {bias-plain: {products: [950, a3, a2]}}
