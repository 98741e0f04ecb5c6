format: 1
op: aclnnCdist
extends: aclnn
page: ops-math/math/cdist/docs/aclnnCdist.md
header: aclnn_cdist.h
products: [950, a3, a2]
params:
  x1: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  x2: {in: tensor, like: x1, dtype: x1.dtype}
  p: {in: float, nonfinite: true}
  compute_mode: {in: int64}
  out:
    out: tensor
    like: x1
    dtype: x1.dtype
    shape: broadcast(x1.shape[:-2], x2.shape[:-2]) + [x1.shape[-2], x2.shape[-2]]
    dims: [batch..., points, others]
rules:
  same-features: {holds: "x1.shape[-1] == x2.shape[-1]", says: x1 and x2 agree on the last axis}
  broadcastable:
    {holds: "broadcasts(x1.shape[:-2], x2.shape[:-2])", says: the axes before the last two broadcast}
  p-range: {holds: p >= 0, says: p is neither negative nor NaN}
  euclidean-mode: {holds: compute_mode == 2, when: p == 2, says: "where p is 2, compute_mode is 2"}
  known-mode: {holds: "compute_mode in [0, 1, 2]", says: compute_mode is one of PyTorch's three}
errors:
  161001: [x1-null, x2-null]
  161002: ["*-dtype", "*-same-dtype", "*-rank", same-features, p-range]
compared: [euclidean-mode, known-mode]
dims: {features: "x1.shape[-1]"}
draw:
  whole: shape(lead.rank - 2)
  points: size()
  features: size()
  # The work grows with the product of all four.
  others: min(size(), max(4000000 // max(prod(whole) * points * features, 1), 2))
  x1: (whole if chance(0.6) else broadcastable(whole)) + [points, features]
  x2: (whole if chance(0.6) else broadcastable(whole)) + [others, features]
  p: pick([2, 2, 2, 1, 1, 0, inf, inf, 0.5, 1.5, 3])
  compute_mode: 2 if p == 2 else between(0, 2)
independent: [{"*": "range(-out.rank, -2)"}, {x1: -2, out: -2}, {x2: -2, out: -1}]
aten: _cdist_forward(x1, x2, p, 2)
oracle: distances.between(x1, x2, p)
example:
  args:
    x1: {shape: [3, 2], dtype: FLOAT, data: [0.9041, 0.0196, -0.3108, -2.4423, -0.4821, 1.059]}
    x2: {shape: [2, 2], dtype: FLOAT, data: [-2.1763, -0.4713, -0.6986, 1.3702]}
    p: 2
    compute_mode: 2
    out: {shape: [3, 2], dtype: FLOAT}
  result: {out: [3.1192703, 2.095893, 2.7138407, 3.8321724, 2.2830094, 0.37910116]}
errata:
  out: The row on null pointers names the parameters of the backward operator, so a null out is open.
earlier:
  "8.5": {page: null}
