format: 1
op: aclnnSoftshrinkBackward
extends: activation_gradient
page: ops-nn/activation/soft_shrink_grad/docs/aclnnSoftshrinkBackward.md
header: aclnn_softshrink_backward.h
products: [950, a3, a2, 310p, 910]
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    unclear: {950 a3 a2 310p 910: [DOUBLE]}
    rank: [0, 8]
    strided: true
  self:
    in: tensor
    like: gradOutput
    dtype: gradOutput.dtype
    values: {points: [0, lambda_.value, -lambda_.value]}
  lambda: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]}
  gradInput:
    {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: "broadcast(gradOutput.shape, self.shape)"}
rules:
  lambda-not-negative: {holds: not lambda_.value.real < 0, says: lambda is not negative}
  self-is-whole:
    holds: self.shape == broadcast(gradOutput.shape, self.shape)
    when: broadcasts(gradOutput.shape, self.shape)
    says: self is not broadcast, since gradInput also has its shape
errors:
  161001: ["*-null"]
  161002: [gradOutput-dtype, self-dtype, gradInput-dtype, inputs-broadcast, lambda-not-negative,
    gradInput-shape, "*-rank-max"]
compared: [self-is-whole]
draw:
  self: whole
  lambda: pick([0.5, 0.5, 0.1, 0.3, 1, 2, 0])
independent: elementwise
aten: softshrink_backward(gradOutput, self, lambda_)
oracle: activation_backward.shrink(gradOutput, self, lambda_.value)
example:
  args:
    gradOutput: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 1, 2, 3, 3]}
    lambda: {value: 1.2, dtype: FLOAT}
    gradInput: {shape: [4, 2], dtype: FLOAT}
  result: {gradInput: [0, 0, 0, 3, 0, 5, 6, 7]}
errata:
  gradOutput.dtypes: The header adds DOUBLE.
  lambda.dtypes: The page allows the common numeric dtypes, and gives no list.
earlier:
  "9.1":
    page: ops-nn/activation/softshrink_grad/docs/aclnnSoftshrinkBackward.md
    products: [a3, a2, 910]
  "8.5": {products: [a3, a2]}
