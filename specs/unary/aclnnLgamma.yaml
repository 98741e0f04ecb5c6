format: 1
op: aclnnLgamma
extends: aclnn
page: ops-math/math/lgamma/docs/aclnnLgamma.md
header: aclnn_lgamma.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE]
    rank: [0, 8]
    strided: true
    # The poles, the zeros, and where gamma itself overflows in each dtype.
    values: {points: [0, -1, -2, 1, 2, 0.5, -0.5, -2.4570247382208006, 9.3, 35.1, -35.5, 171.7]}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, out-same-format, out-same-dtype, "*-rank-max"]
independent: elementwise
aten: lgamma(self)
oracle: gamma.lgamma(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, -1, -1, -2, 2, -2, -3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, inf, inf, inf, 0, inf, inf, 0.6931472]}
errata:
  formula: The formula takes the gamma of |self|, while the text and the header name lgamma. Either passes.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
