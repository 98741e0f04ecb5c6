format: 1
op: aclnnSwishBackward
extends: aclnn
page: ops-nn/activation/swish_grad/docs/aclnnSwishBackward.md
header: aclnn_swish_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [0, 8], strided: true}
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    values: {points: "[point / (beta or 1) for point in [-1.2785, *gate_points()]]"}
  betaOptional:
    in: scalar
    optional: true
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    unclear: {950 a3 a2 310p 910: [COMPLEX32, COMPLEX64, COMPLEX128]}
  gradInput: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
let:
  beta: 1 if betaOptional is null else float(betaOptional.value.real)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-shape"]
draw:
  betaOptional: pick([null, 1, 1.702, 2, 0.5, 0.1, 0, -1])
independent: elementwise
kernel: gated_kernel.fast_gelu_gradient(gradOutput, self, beta)
faults:
  {slope-misbracketed: precision, slope-without-second-term: precision, sigmoid-overflows: special-values}
oracle: activation_backward.swish(gradOutput, self, beta)
example:
  args:
    gradOutput: {shape: [2, 3], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1]}
    self: {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    betaOptional: {value: 1.1, dtype: FLOAT}
    gradInput: {shape: [2, 3], dtype: FLOAT}
  result: {gradInput: [0.956367, 1.09781, 1.077638, 1.040589, 1.018225, 1.007596]}
earlier:
  "8.5": {products: [a3, a2]}
