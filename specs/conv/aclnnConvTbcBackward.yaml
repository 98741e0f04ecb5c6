format: 1
op: aclnnConvTbcBackward
extends: time_batch_channels
page: ops-nn/conv/convolution_backward/docs/aclnnConvTbcBackward.md
header: aclnn_convolution_backward.h
products: [950, a3, a2, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 910]
lead: input
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCL]
    except: {"910": [BF16]}
    rank: 3
    strided: true
    shape: out_shape
    values: {summed: terms}
  input: {in: tensor, like: self, values: {summed: terms}}
  weight: {in: tensor, like: self, values: {summed: terms}}
  bias: {in: tensor, like: self, formats: [ND], rank: 1, shape: "weight.shape[2:]"}
  pad: {in: int64}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
  gradInput: {out: tensor, like: self, strided: false, dtype: input.dtype, shape: input.shape}
  gradWeight:
    out: tensor
    like: self
    unclear: {950: [HIFLOAT8, FLOAT8_E4M3FN]}
    strided: false
    dtype: weight.dtype
    shape: weight.shape
  gradBias:
    {out: tensor, like: self, formats: [ND], rank: 1, strided: false, dtype: bias.dtype, shape: bias.shape}
let:
  series: input
  terms: max(prod(self.shape[:2]), weight.shape[0] * weight.shape[2])
rules:
  one-dtype:
    {holds: "same([self.dtype, input.dtype, weight.dtype])", says: "self, input and weight have one dtype"}
  bias-like-operands:
    holds: bias.dtype == input.dtype
    when: same([self.dtype, input.dtype, weight.dtype])
    says: bias has the dtype of the other inputs
  pad-range:
    holds: 0 <= pad <= 2147483647
    says: pad lies in [0, INT32_MAX]
  no-negative-size: {says: no gradient has an axis below 0, untestable: a call's shapes are never negative}
  kernel-limit:
    holds: "weight.shape[0] <= 255"
    products: [950]
    says: the kernel has at most 255 taps
    witness: {input: [256, 1, 2], weight: [256, 2, 2]}
  cube-keeps-float:
    holds: cubeMathType not in [0, 3]
    when: input.dtype == FLOAT
    products: [a3, a2, 910]
    says: neither KEEP_DTYPE nor USE_HF32 is used on FLOAT
  cube-has-hf32: {holds: cubeMathType != 3, products: [910], says: USE_HF32 is not used}
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: input.dtype == BF16
    products: [950, a3, a2]
    says: USE_FP16 is not used on BF16
  inner-steps-work: {untestable: its row names no condition on the arguments}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", bias-like-operands, gradInput-shape, gradWeight-shape, gradBias-shape,
     no-negative-size, self-rank, input-rank, weight-rank, bias-rank, same-channels, bias-shape, pad-range]
  561103: [inner-steps-work]
draw:
  input: drawn
  self.dtype: lead.dtype
  cubeMathType: >-
    pick([1] + ([] if lead.dtype == BF16 else [2]) + ([0, 0, 3] if lead.dtype != FLOAT or product == '950'
    else []))
aten: conv_tbc_backward(self, input, weight, bias, pad)
oracle: conv_tbc.gradients(self, input, weight, pad, precision)
example:
  args:
    self: &ones {shape: [5, 1, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    input: *ones
    weight: {shape: [1, 2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    bias: {shape: [2], dtype: FLOAT, data: [1, 1]}
    pad: 0
    cubeMathType: 1
    gradInput: {shape: [5, 1, 2], dtype: FLOAT}
    gradWeight: {shape: [1, 2, 2], dtype: FLOAT}
    gradBias: {shape: [2], dtype: FLOAT}
  result: {gradInput: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2], gradWeight: [5, 5, 5, 5], gradBias: [5, 5]}
errata:
  shapes: >-
    The table orders the axes as (N, C, H) and (Cout, Cin, K). The formulas, the error rows and the
    example have (H, N, C) and (K, Cin, Cout).
  dtypes: >-
    The table lets self, input and weight differ in dtype, and an error row refuses that. Such calls are open.
  gradWeight: The table gives it 8-bit floats, but also the dtype of weight, which has none. They are open.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
    params: {bias gradBias: {has: {950 a3 a2 910: [NCL]}}}
    rules: {pad-range: {holds: 0 <= pad <= 255, says: "pad lies in [0, 255]"}}
  "9.0":
    rules:
      cube-hf32-needs-float:
        holds: cubeMathType != 3
        when: input.dtype != FLOAT
        products: [950]
        says: USE_HF32 is used on FLOAT only
  "8.5":  # all products have the constraints that 950 has later
    products: [950, a3, a2]
    rules:
      cube-keeps-float: null
      cube-hf32-needs-float: {products: [950, a3, a2]}
      kernel-limit: {products: [950, a3, a2]}
      only-batch-empty: {holds: input.numel > 0 and weight.numel > 0, says: no tensor is empty}
    draw:
      cubeMathType: >-
        pick([0, 0, 1] + ([] if lead.dtype == BF16 else [2]) + ([3] if lead.dtype == FLOAT else []))
