format: 1
op: aclnnRsub
extends: promoted_tensors
page: ops-math/math/sub/docs/aclnnRsub.md
header: aclnn_rsub.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, COMPLEX64, COMPLEX128, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  alpha: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, promotable, out-castable, alpha-castable, broadcastable, out-shape,
    self-rank, other-rank]
independent: elementwise
aten: rsub.Tensor(self, other, alpha=alpha)
oracle: binary.subtract_from(self, other, alpha, [common], out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, -0.2, -1.4, -1.6, -2.8, -4, -4.2, -5.4]}
earlier:
  "8.5": {products: [950, a3, a2]}
