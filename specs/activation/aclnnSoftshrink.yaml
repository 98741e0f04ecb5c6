format: 1
op: aclnnSoftshrink
extends: aclnn
page: ops-nn/activation/softshrink/docs/aclnnSoftshrink.md
header: aclnn_softshrink.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, lambd.value, -lambd.value]}
  lambd: {in: scalar, dtypes: [FLOAT]}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  lambd-not-negative: {holds: not lambd.value.real < 0, says: lambd is not negative}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max", lambd-not-negative]
draw:
  lambd: pick([0.5, 0.5, 0.1, 0.3, 1, 2, 0])
independent: elementwise
aten: softshrink(self, lambd)
oracle: activation.shrink(self, lambd.value, lambd.value)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    lambd: {value: 0.5, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0.1, 0.2, 0.3]}
errata:
  formula: By the formula a NaN becomes 0, and in PyTorch it stays. Either passes.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
