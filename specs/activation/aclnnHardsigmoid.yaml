format: 1
op: aclnnHardsigmoid
extends: aclnn
page: ops-nn/activation/hard_sigmoid/docs/aclnnHardsigmoid&aclnnInplaceHardsigmoid.md
header: aclnn_hardsigmoid.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [3, -3, 0, -1.5]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-same-dtype]
independent: elementwise
aten: hardsigmoid(self)
oracle: activation.hardsigmoid(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [-4, -3, -2, 0, 1, 2, 4, 5]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0.1666667, 0.5, 0.6666667, 0.8333333, 1, 1]}
earlier:
  "9.1":
    products: [a3, a2, 910]
    # The page does not say how an INT32 result is rounded.
    oracle: activation.hardsigmoid(self, truncates=false)
  "8.5": {products: [a3, a2]}
