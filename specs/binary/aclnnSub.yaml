format: 1
op: aclnnSub
extends: promoted_tensors
page: ops-math/math/sub/docs/aclnnSub&aclnnInplaceSub.md
header: aclnn_sub.h
products: [950, a3, a2, 310b, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  alpha: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, broadcastable, alpha-castable, out-shape,
    self-rank, other-rank]
independent: elementwise
aten: sub.Tensor(self, other, alpha=alpha)
oracle: binary.subtract(self, other, alpha, [common], out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [2, 2, 2, 2, 2, 2, 2, 2]}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [-2.4, -1.4, -0.4, 0.6, 1.6, 2.6, 3.6, 4.6]}
errata:
  alpha: The summary says that alpha scales the minuend. In the formula it scales other.
earlier:
  "8.5": {products: [950, a3, a2]}
