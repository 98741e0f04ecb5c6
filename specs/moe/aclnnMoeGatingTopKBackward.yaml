format: 1
op: aclnnMoeGatingTopKBackward
extends: aclnn
page: ops-transformer/moe/moe_gating_top_k_backward/docs/aclnnMoeGatingTopKBackward.md
header: aclnn_moe_gating_top_k_backward.h
products: [950, a3, a2]
params:
  xNorm:
    {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, dims: [tokens, experts], values: {min: 0, max: 1,
     finite: true}}
  gradY: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true, dims: [_, k]}
  expertIdx:
    {in: tensor, dtypes: [INT32], rank: 2, shape: gradY.shape, values: {index_below: experts, unique_over: "[1]"}}
  renorm: {in: int64, choices: [0, 1]}
  normType: {in: int64, choices: [1]}
  routedScalingFactor: {in: double}
  eps: {in: double}
  out: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, dtype: gradY.dtype, shape: xNorm.shape}
lead: gradY
let:
  experts: xNorm.shape[1]
rules:
  experts-in-range:
    holds: 2 <= experts <= 2048
    says: there are 2 to 2,048 experts
    witness: {xNorm: "[gradY.shape[0], 2049]"}
  k-in-range: {holds: "1 <= gradY.shape[1] <= experts", says: a token has between one and all of the experts}
  same-tokens: {holds: "gradY.shape[0] == xNorm.shape[0]", says: gradY has a row for each of xNorm}
  not-empty: {holds: xNorm.numel > 0, says: xNorm is not empty}
  out-like-an-input:
    holds: out.dtype in [gradY.dtype, xNorm.dtype]
    says: out has the dtype of gradY, as in the table of parameters, or of xNorm, as in that of errors
errors:
  161002:
    [xNorm-dtype, gradY-dtype, expertIdx-dtype, out-like-an-input, xNorm-rank, gradY-rank, expertIdx-rank, "*-shape"]
draw:
  own_k: size(1, 2048)
  # The only weight of a token is constant, so its gradient tells little.
  gradY: "[size(), pick([2, 4, 8, 8, 8, 1]) if own_k == 1 else own_k]"
  xNorm: "[gradY.shape[0], max(size(2, 2048), gradY.shape[1])]"
  routedScalingFactor: pick([1, 1, 2.5, 2.827, 16, 0.5])
  eps: pick([1e-20, 1e-20, 1e-6, 0, 0.25, 1] if gradY.shape[1] > 1 else [0.25, 1])
independent: {"*": 0}
oracle: moe_gating_backward.sigmoid_router(xNorm, gradY, expertIdx, routedScalingFactor, eps)
example:
  args:
    xNorm:
      {shape: [4, 8], dtype: FLOAT, data:
      [0.5, 0.7, 0.3, 0.8, 0.2, 0.6, 0.9, 0.4,
       0.6, 0.4, 0.8, 0.1, 0.7, 0.5, 0.3, 0.9,
       0.2, 0.9, 0.5, 0.6, 0.8, 0.3, 0.7, 0.4,
       0.8, 0.3, 0.6, 0.5, 0.4, 0.7, 0.2, 0.9]}
    gradY: {shape: [4, 2], dtype: FLOAT, data: [1, 0.5, 0.8, 0.3, 0.6, 0.9, 0.4, 0.7]}
    expertIdx: {shape: [4, 2], dtype: INT32, data: [3, 6, 2, 7, 1, 4, 0, 7]}
    renorm: 0
    normType: 1
    routedScalingFactor: 2.5
    eps: 1.0e-20
    out: {shape: [4, 8], dtype: FLOAT}
  result:
    out:
      [0.0, 0.0, 0.0, 0.06228374, 0.0, 0.0, -0.03114187, 0.0,
       0.0, 0.0, 0.06228374, 0.0, 0.0, 0.0, 0.0, -0.03114187,
       0.0, -0.01868512, 0.0, 0.0, 0.03737024, 0.0, 0.0, 0.0,
       -0.03737024, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.01868512]
errata:
  out: The error table wants the dtype of xNorm, which would rule out two that out lists. It has that of gradY.
earlier:
  "9.1": {products: [a3, a2]}
  "9.0": {page: null}
