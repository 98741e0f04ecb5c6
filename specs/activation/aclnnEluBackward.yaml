format: 1
op: aclnnEluBackward
extends: aclnn
page: ops-nn/activation/elu_grad_v2/docs/aclnnEluBackward.md
header: aclnn_elu_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [0, 8], strided: true}
  alpha:
    in: scalar
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    unclear: {950 a3 a2 310p 910: [COMPLEX32, COMPLEX64, COMPLEX128]}
  scale: {in: scalar, like: alpha}
  inputScale: {in: scalar, like: alpha}
  isResult: {in: bool}
  selfOrResult:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    values: {points: [0, -1, -17.3, -87.34, 88.72]}
  gradInput: {out: tensor, like: gradOutput, shape: gradOutput.shape}
rules:
  gradInput-castable: castable(gradOutput, gradInput)
  alpha-not-negative:
    holds: not alpha.value.real < 0
    when: isResult
    says: alpha is not negative where the result of ELU is given
    witness: {isResult: "true", alpha: -1, alpha.dtype: FLOAT}
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, selfOrResult-dtype, selfOrResult-same-dtype, alpha-dtype, scale-dtype,
    inputScale-dtype, gradInput-castable, "*-shape", "*-rank-max", alpha-not-negative]
draw:
  isResult: chance(0.5)
  alpha: pick([1, 1, 1.6732632, 2, 0.1, 0, 3 if isResult else -3])
  scale: pick([1, 1, 1.050701, 3, 0.5, 0, -2])
  inputScale: pick([1, 1, 2, 0.5, 0.1, 0, -1])
independent: elementwise
aten: elu_backward(gradOutput, alpha, scale, inputScale, isResult, selfOrResult)
oracle: >-
  activation_backward.elu(gradOutput, selfOrResult, isResult, alpha.value, scale.value, inputScale.value)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [-2, -1, 0, 1]}
    alpha: {value: 1, dtype: FLOAT}
    scale: {value: 1, dtype: FLOAT}
    inputScale: {value: 1, dtype: FLOAT}
    isResult: true
    selfOrResult: {shape: [2, 2], dtype: FLOAT, data: [-2, -1, 0, 1]}
    gradInput: {shape: [2, 2], dtype: FLOAT}
  result: {gradInput: [2, 0, 0, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
