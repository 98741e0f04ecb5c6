format: 1
op: aclnnHardsigmoidBackward
extends: aclnn
page: ops-nn/activation/hard_sigmoid_grad/docs/aclnnHardsigmoidBackward.md
header: aclnn_hardsigmoid_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [0, 8], strided: true}
  self: {in: tensor, like: gradOutput, shape: gradOutput.shape, values: {points: [3, -3, 0]}}
  out: {out: tensor, like: gradOutput, shape: gradOutput.shape}
rules:
  out-castable: castable(promote(gradOutput, self), out)
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, self-dtype, "*-shape", out-castable]
independent: elementwise
aten: hardsigmoid_backward(gradOutput, self)
oracle: activation_backward.hardsigmoid(gradOutput, self)
example:
  args:
    gradOutput: &ramp {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    self: *ramp
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.1666667, 0.3333333, 0, 0, 0, 0, 0]}
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
