format: 1
op: aclnnLeakyRelu
extends: aclnn
page: ops-nn/activation/leaky_relu/docs/aclnnLeakyRelu&aclnnInplaceLeakyRelu.md
header: aclnn_leaky_relu.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {910: [BF16]}
    unclear: {950 a3 a2: [DOUBLE]}
    rank: [0, 8]
    strided: true
    values: {points: [0]}
  negativeSlope: {in: scalar, dtypes: [FLOAT], unclear: {950 a3 a2 910: [INT32, INT64]}}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-rank-max, out-castable, out-shape]
compared: ["*-unclear"]
draw:
  negativeSlope: pick([0.01, 0.2, 0, 1, 2.5, -0.5])
independent: elementwise
aten: leaky_relu(self, negativeSlope)
oracle: activation.leaky_relu(self, negativeSlope.value)
example:
  args:
    self: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    negativeSlope: {value: 0.01, dtype: FLOAT}
    out: {shape: [4], dtype: FLOAT}
  result: {out: [1, 2, 3, 4]}
errata:
  self.dtypes: The page gives DOUBLE to 910 alone, and the header to every product.
  negativeSlope.dtypes: The table lists FLOAT alone, while a constraint speaks of integer slopes.
earlier:
  # Only the header has DOUBLE.
  "9.0": {params: {self out: {unclear: {950 a3 a2 910: [DOUBLE]}}}}
  "8.5":
    products: [950, a3, a2]
    params: {self out: {has: {950 a3 a2: [DOUBLE]}}}
    open: [out-castable]
