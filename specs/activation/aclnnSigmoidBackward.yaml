format: 1
op: aclnnSigmoidBackward
extends: activation_gradient
page: ops-nn/activation/sigmoid_grad/docs/aclnnSigmoidBackward.md
header: aclnn_sigmoid_backward.h
products: [950, a3, a2, 310p, 910]
rename: {self: output}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  output: {in: tensor, like: gradOutput, values: {points: [0, 1, 0.5]}}
  gradInput: {out: tensor, like: gradOutput, shape: "broadcast(gradOutput.shape, output.shape)"}
rules:
  few-broadcast-axes:
    holds: merged_rank(gradOutput.shape, output.shape) < 6
    when: promote(gradOutput, output) in [DOUBLE, COMPLEX64, COMPLEX128]
    says: a DOUBLE or complex broadcast has fewer than 6 axes once like neighbours are merged
    witness: {gradOutput: [2, 1, 2, 1, 2, 1], gradOutput.dtype: DOUBLE, output: [2, 2, 2, 2, 2, 2]}
  complex-kept:
    holds: is_complex(gradInput) or not (is_complex(gradOutput) or is_complex(output))
    says: a complex input has a complex output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", inputs-broadcast, gradInput-shape, gradOutput-rank-max, output-rank-max]
compared: ["*-rank-min"]
independent: elementwise
aten: sigmoid_backward(gradOutput, output)
oracle: activation_backward.sigmoid(gradOutput, output)
example:
  args:
    gradOutput: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    output: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    gradInput: {shape: [2, 2], dtype: FLOAT}
  result: {gradInput: [0, -2, -6, -12]}
earlier:
  "8.5":
    params: {output gradInput: {dtype: gradOutput.dtype, shape: gradOutput.shape}}
    rules: {inputs-broadcast: null, few-broadcast-axes: null, complex-kept: null}
    open: [gradOutput-rank-max, output-rank-max]
    errors: {161002: [output-shape]}
    draw: {gradOutput: whole, output: whole}
