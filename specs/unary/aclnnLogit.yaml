format: 1
op: aclnnLogit
extends: aclnn
page: ops-nn/loss/logit/docs/aclnnLogit.md
header: aclnn_logit.h
products: [950, a3, a2]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, 0.5, eps, 1 - eps]}
  eps: {in: double}
  out: {out: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
errors:
  161001: ["*-null"]
  161002: [input-dtype]
draw:
  eps: pick([-1, -1, -1, 0, 0.000001, 0.001, 0.01, 0.125, 0.3, 1, 2])
data: logit.chances(input, 'input')
independent: elementwise
aten: logit(input, eps)
oracle: logit.logit(input, eps)
example:
  args:
    input: {shape: [1, 4], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4]}
    eps: -1
    out: {shape: [1, 4], dtype: FLOAT}
  result: {out: [-2.197225, -1.386294, -0.8472978, -0.4054651]}
errata:
  constraints: The results at 0, at 1 and outside hold for a negative eps alone. Otherwise the formula clamps.
earlier:
  "8.5": {products: [a3, a2]}
