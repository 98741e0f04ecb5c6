format: 1
op: aclnnGlobalAveragePool
extends: global_pooling
page: ops-math/math/reduce_mean/docs/aclnnGlobalAveragePool.md
header: aclnn_global_average_pool.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16]
    except: {310p 910: [BF16]}
    values: {averaged: "prod(self.shape[2:])"}
    formats: [ND, NCHW, NCDHW]
    rank: [4, 8]
    strided: true
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: "reduced(self.shape, pooled, true)"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, "*-format", out-same-format, "*-rank", same-rank]
independent: other_axes(self, pooled)
aten: mean.dim(self, pooled, true)
oracle: accumulate.mean(self, pooled, self.dtype, self.dtype)
piecewise: long_lines.total(self, pooled, mean=true)
example:
  args:
    self: {shape: [1, 3, 2, 2], dtype: FLOAT, data: [2, 3, 5, 8, 4, 12, 6, 7, 5, 3, 7, 6]}
    out: {shape: [1, 3, 1, 1], dtype: FLOAT}
  result: {out: [4.5, 7.25, 5.25]}
earlier:
  "8.5": {products: [a3, a2]}
