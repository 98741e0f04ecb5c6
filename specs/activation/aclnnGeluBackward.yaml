format: 1
op: aclnnGeluBackward
extends: activation_gradient
page: ops-nn/activation/gelu_grad/docs/aclnnGeluBackward.md
header: aclnn_gelu_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    unclear: {950 a3 a2 310p 910: [FRACTAL_NZ, NC1HWC0, INT32]}
    rank: [0, 8]
    strided: true
  self:
    in: tensor
    like: gradOutput
    unclear: &private {950 a3 a2 310p 910: [FRACTAL_NZ, NC1HWC0]}
    values: {points: [0, -0.7518, 1.4142135623730951, 5.5, -5.5, 13.3, -13.3]}
  gradInput:
    {out: tensor, like: gradOutput, unclear: *private, shape: "broadcast(gradOutput.shape, self.shape)"}
rules:
  output-broadcasts:
    holds: broadcasts(gradOutput.shape, self.shape, gradInput.shape)
    says: the shapes of all three tensors broadcast
  promotable: promote(gradOutput, self, gradInput) is not null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", inputs-broadcast, output-broadcasts, promotable]
independent: elementwise
aten:
  - gelu_backward(gradOutput, self, approximate='tanh')
  - gelu_backward(gradOutput, self)
oracle: activation_backward.gelu(gradOutput, self)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [0.5, 1.083315, 1.085232, 1.011946, 1.000504, 1.000007, 1, 1]}
errata:
  formula: >-
    The page gives both the exact function and the tanh approximation. The derivative of either passes.
  gradOutput.formats: The header adds FRACTAL_NZ and NC1HWC0.
  example: The example passes an INT32 gradOutput, which the parameter table does not allow. That is open.
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      gradInput-promoted:
        holds: gradInput.dtype == promote(gradOutput, self)
        says: gradInput has the dtype that the inputs promote to
    compared: [gradInput-promoted]
