format: 1
op: aclnnGlobalMaxPool
extends: global_pooling
page: ops-math/math/reduce_max/docs/aclnnGlobalMaxPool.md
header: aclnn_global_max_pool.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE]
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
  161002: ["*-dtype", out-same-dtype, "*-format", out-same-format, "*-rank", same-rank, out-shape]
independent: other_axes(self, pooled)
aten: amax(self, pooled, true)
oracle: reduce.amax(self, pooled)
piecewise: long_lines.amax(self, pooled)
example:
  args:
    self: {shape: [1, 3, 2, 2], dtype: FLOAT, data: [2, 3, 5, 8, 4, 12, 6, 7, 5, 3, 7, 6]}
    out: {shape: [1, 3, 1, 1], dtype: FLOAT}
  result: {out: [8, 12, 7]}
earlier:
  "8.5": {products: [a3, a2]}
