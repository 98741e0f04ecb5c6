format: 1
op: aclnnLeakyReluBackward
extends: activation_gradient
page: ops-nn/activation/leaky_relu_grad/docs/aclnnLeakyReluBackward.md
header: aclnn_leaky_relu_backward.h
products: [950, a3, a2, 310p, 910]
rename: {gradInput: out}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  self: {in: tensor, like: gradOutput, values: {points: [0]}}
  negativeSlope:
    in: scalar
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
  selfIsResult: {in: bool}
  out:
    out: tensor
    like: gradOutput
    unclear:
      950 a3 a2 310p 910: [INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL, COMPLEX64,
        COMPLEX128]
    shape: broadcast(gradOutput.shape, self.shape)
rules:
  slope-not-negative:
    holds: not negativeSlope.value.real < 0
    when: selfIsResult
    says: the slope is not negative where self is the result
    witness: {selfIsResult: "true", negativeSlope: -1, negativeSlope.dtype: FLOAT}
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, self-dtype, negativeSlope-dtype, "*-rank-max", inputs-broadcast, out-shape,
    slope-not-negative]
draw:
  selfIsResult: chance(0.5)
  negativeSlope: pick([0.01, 0.2, 0, 1, 2.5, 0.5 if selfIsResult else -0.5])
independent: elementwise
aten: leaky_relu_backward(gradOutput, self, negativeSlope, selfIsResult)
oracle: activation_backward.leaky_relu(gradOutput, self, negativeSlope.value)
example:
  args:
    gradOutput: {shape: [4], dtype: FLOAT, data: [2, 3, 4, 5]}
    self: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    negativeSlope: {value: 0.01, dtype: FLOAT}
    selfIsResult: true
    out: {shape: [4], dtype: FLOAT}
  result: {out: [2, 3, 4, 5]}
errata:
  out.dtypes: A note allows further dtypes by a cast, which the list of dtypes lacks.
  shapes: The header asks for one shape and one dtype, while the page broadcasts and promotes.
earlier:
  "8.5":
    products: [950, a3, a2]
    rules:
      same-shapes:
        holds: gradOutput.shape == self.shape
        when: broadcasts(gradOutput.shape, self.shape)
        says: the inputs have one shape, as an error row demands, though the table lets them broadcast
    compared: [same-shapes]
    draw: {gradOutput: whole, self: whole}
