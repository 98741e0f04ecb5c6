format: 1
op: aclnnCdistBackward
extends: aclnn
page: ops-math/math/cdist_grad/docs/aclnnCdistBackward.md
header: aclnn_cdist_backward.h
products: [950, a3, a2]
params:
  grad:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [2, 7]
    strided: true
    dims: [batch..., points, others]
  x1: {in: tensor, like: grad, dtype: grad.dtype}
  x2: {in: tensor, like: grad, dtype: grad.dtype}
  cdist: {in: tensor, like: grad, dtype: grad.dtype, shape: grad.shape}
  p: {in: float, nonfinite: true}
  out: {out: tensor, like: grad, dtype: grad.dtype, shape: x1.shape}
rules:
  x1-fits: {holds: "x1.shape[:-1] == grad.shape[:-1]", says: x1 has the shape of grad but for the last axis}
  x2-fits:
    holds: x2.rank == grad.rank and x2.shape[-2:] == [grad.shape[-1], x1.shape[-1]]
    says: x2 has the rank of grad, a row for each of its columns, and the last axis of x1
  broadcastable:
    {holds: "broadcasts(x2.shape[:-2], grad.shape[:-2])", says: the batch axes of x2 and grad broadcast}
  x2-stretches:
    holds: broadcast(x2.shape[:-2], grad.shape[:-2]) == grad.shape[:-2]
    says: the batch of x2 is no larger than that of grad
    witness: {grad: [1, 2, 3], x1: [1, 2, 4], x2: [2, 3, 4]}
  header-rank: {holds: grad.rank <= 8, says: grad has at most 8 axes}
  not-empty: {holds: grad.numel > 0 and x1.numel > 0, says: no tensor is empty}
  p-range: {holds: p >= 0, says: p is neither negative nor NaN}
errors:
  161001: [grad-null, x1-null, x2-null, cdist-null]
  161002:
    [grad-dtype, x1-dtype, x2-dtype, cdist-dtype, grad-rank-min, header-rank, x1-fits, x2-fits, broadcastable,
     cdist-shape]
compared: [not-empty]
dims: {features: "x1.shape[-1]"}
draw:
  whole: shape(lead.rank - 2)
  points: size()
  features: size()
  # The work grows with the product of all four.
  others: min(size(), max(4000000 // max(prod(whole) * points * features, 1), 2))
  grad: whole + [points, others]
  x1: whole + [points, features]
  x2: (whole if chance(0.7) else [pick([one, 1]) for one in whole]) + [others, features]
  p: pick([2, 2, 2, 1, 1, 0, inf, inf, 0.5, 1.5, 3])
data: distances.forward_results(x1, x2, p)
independent: [{"*": "range(-out.rank, -2)"}, {grad: -2, x1: -2, cdist: -2, out: -2}]
aten: _cdist_backward(grad, x1, x2, p, cdist)
oracle: distances.gradient(grad, x1, x2, cdist, p)
errata:
  grad: The table allows 7 axes and the header 8, so 8 are open.
  p: The formula covers neither 0 nor infinity, which aclnnCdist takes. They get the derivative of its result.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5": {page: null}
