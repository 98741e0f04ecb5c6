format: 1
op: aclnnSeluBackward
extends: aclnn
page: ops-nn/activation/selu_grad/docs/aclnnSeluBackward.md
header: aclnn_selu_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  result:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    shape: gradOutput.shape
    # No integer result of SELU is lower.
    values: {min: -1 if is_integer(result) else null, points: [0, -1, -1.7580993]}
  gradInput: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
rules:
  promotable: {untestable: every two of the listed dtypes have a promoted one}
  not-empty: result.numel > 0
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-shape", promotable]
compared: ["*-rank-min", not-empty]
independent: elementwise
aten:
  call: elu_backward(gradOutput, 1.6732632423543772, 1.0507009873554805, 1, true, result)
  when: is_float(result)
oracle: activation_backward.selu(gradOutput, result)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1]}
    result: {shape: [4, 2], dtype: FLOAT, data: [-2, -1, 0, 1, 2, 3, -0.5, 0.5]}
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [-0.2419007, 0.7580993, 1.758099, 1.050701, 1.050701, 1.050701, 1.258099, 1.050701]}
errata:
  formula: The formula lacks SELU's scale, and puts 0 on the linear side. The check in the example counts.
  empty: The page supports an empty gradOutput, but no empty result, which has the same shape.
earlier:
  "9.1": {products: [a3, a2, 310p, 910]}
  "8.5":
    products: [a3, a2]
    rules:
      shapes-broadcast:
        holds: broadcasts(gradOutput.shape, result.shape, gradInput.shape)
        says: the shapes of all three tensors broadcast
    open: [result-shape, gradInput-shape]
    errors: {161002: [shapes-broadcast]}
