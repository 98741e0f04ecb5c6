format: 1
op: aclnnHardswish
extends: aclnn
page: ops-nn/activation/hard_swish/docs/aclnnHardswish&aclnnInplaceHardswish.md
header: aclnn_hardswish.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [3, -3, 0, -1.5]}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  castable-both-ways: castable(self, out) and castable(out, self)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, castable-both-ways]
# PyTorch multiplies by 6 before it divides, and minus infinity by 0. The page gives x and 0 there.
independent: elementwise
aten: {call: hardswish(self), up_to: 5.6e+37}
oracle: activation.hardswish(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [-4, -3, -2, 0, 1, 2, 4, 5]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, -0.3333333, 0, 0.6666667, 1.666667, 4, 5]}
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
