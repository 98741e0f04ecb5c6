format: 1
op: aclnnTanhBackward
extends: activation_gradient
page: ops-math/math/tanh_grad/docs/aclnnTanhBackward.md
header: aclnn_tanh_backward.h
products: [950, a3, a2, 310p, 910]
rename: {self: output}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  output:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    format: gradOutput.format
    values: {points: [0, 1, -1]}
  gradInput:
    out: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    format: gradOutput.format
    shape: broadcast(gradOutput.shape, output.shape)
rules:
  few-broadcast-axes:
    holds: merged_rank(gradOutput.shape, output.shape) < 6
    when: promote(gradOutput, output) in [DOUBLE, COMPLEX64, COMPLEX128]
    says: a DOUBLE or complex broadcast has fewer than 6 axes once like neighbours are merged
    witness: {gradOutput: [2, 1, 2, 1, 2, 1], gradOutput.dtype: DOUBLE, output: [2, 2, 2, 2, 2, 2]}
  same-shapes:
    holds: gradOutput.shape == output.shape
    says: the inputs have one shape
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", inputs-broadcast, gradInput-shape]
compared: [same-shapes]
draw: {gradOutput: whole, output: whole}
independent: elementwise
aten: tanh_backward(gradOutput, output)
oracle: activation_backward.tanh(gradOutput, output)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    output: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [0, 0, 0, -9, -12, -15, -48, -56]}
errata:
  shapes: The parameter table allows broadcasting, while an error row refuses shapes that differ.
  gradOutput.rank: An error row refuses unsupported ranks, but neither the table nor the header gives any.
earlier:
  "8.5": {products: [950, a3, a2]}
