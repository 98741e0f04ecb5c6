format: 1
op: aclnnDigamma
extends: aclnn
page: ops-math/math/digamma/docs/aclnnDigamma.md
header: aclnn_digamma.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE]
    rank: [0, 8]
    strided: true
    # The poles, the zeros nearest to 0, and where a series takes over.
    values: {points: [0, -1, -2, 1, 0.5, -0.5, 1.4616321449683623, -0.5040830082644554, 10, -100.5]}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, out-same-format, out-same-dtype, "*-rank-max"]
independent: elementwise
aten: digamma(self)
oracle: gamma.digamma(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, -1, -1, -2, 2, -2, -3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [-0.5772157, nan, nan, nan, 0.4227843, nan, nan, 0.9227843]}
errata:
  formula: The formula takes the gamma of |self|, while the text and the header name digamma. Either passes.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
