format: 1
op: aclnnGeluBackwardV2
extends: activation_gradient
page: ops-nn/activation/gelu_grad_v2/docs/aclnnGeluBackwardV2.md
header: aclnn_gelu_backward_v2.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    unclear: {950 a3 a2 310p 910: [FRACTAL_NZ, NC1HWC0]}
    rank: [0, 8]
    strided: true
  self:
    in: tensor
    like: gradOutput
    values: {points: [0, -0.7518, 1.4142135623730951, 5.5, -5.5, 13.3, -13.3]}
  approximate: {in: string, choices: [none, tanh]}
  gradInput:
    out: tensor
    like: gradOutput
    dtype: promote(gradOutput, self)
    shape: broadcast(gradOutput.shape, self.shape)
rules:
  promotable: promote(gradOutput, self, gradInput) is not null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", inputs-broadcast, promotable, approximate-choice, gradInput-shape]
compared: [gradInput-same-dtype]
independent: elementwise
aten: gelu_backward(gradOutput, self, approximate=approximate)
oracle: activation_backward.gelu_in_form(gradOutput, self, approximate == 'tanh')
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    approximate: tanh
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [0.5, 1.082964, 1.086099, 1.011584, 1.000335, 1.000002, 1, 1]}
errata:
  gradOutput.formats: The header adds FRACTAL_NZ and NC1HWC0.
  example: The example fills the FLOAT gradOutput with the bits of integers.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
