format: 1
op: aclnnLogitGrad
extends: aclnn
page: ops-nn/loss/logit_grad/docs/aclnnLogitGrad.md
header: aclnn_logit_grad.h
products: [950, a3, a2]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: "[0, 1, 0.5] + ([eps, 1 - eps] if isfinite(eps) else [])"}
  dy: {in: tensor, like: x, dtype: x.dtype, format: x.format, shape: x.shape}
  eps: {in: double, nonfinite: true}
  out: {out: tensor, like: x, dtype: x.dtype, format: x.format, shape: x.shape}
rules:
  eps-below-1:
    holds: not 1 <= eps < inf
    says: a finite eps is below 1, from where on the page gives both 0 and no finite result
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
draw:
  eps: pick([-1, -1, -1, 0, 0.000001, 0.001, 0.01, 0.125, 0.3, 0.75])
data: logit.chances(x, 'x')
independent: elementwise
# Where x or eps is NaN, the page gives NaN, and PyTorch does not.
aten: {call: "logit_backward(dy, x, eps)", when: isfinite(eps), up_to: inf}
oracle: logit.gradient(x, dy, eps)
example:
  args:
    x: {shape: [1, 4], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4]}
    dy: {shape: [1, 4], dtype: FLOAT, data: [1, 2, 3, 4]}
    eps: -1
    out: {shape: [1, 4], dtype: FLOAT}
  result: {out: [11.11111, 12.5, 14.28571, 16.66667]}
errata:
  constraints: Outside the limits, an infinite input is to give both 0 and no finite result. Either passes.
earlier:
  "8.5": {products: [a3, a2]}
