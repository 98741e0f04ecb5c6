format: 1
op: aclnnHardshrink
extends: aclnn
page: ops-nn/activation/hard_shrink/docs/aclnnHardshrink.md
header: aclnn_hardshrink.h
products: [a3, a2, 310p, 910]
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
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
draw:
  lambd: pick([0.5, 0.5, 0.1, 0.3, 1, 2, 0, -1])
independent: elementwise
aten: hardshrink(self, lambd)
oracle: activation.hardshrink(self, lambd.value)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    lambd: {value: 0.5, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0.6, 0.7, 0.8]}
errata:
  formula: By the formula a NaN becomes 0, and in PyTorch it stays. Either passes.
earlier:
  "8.5": {products: [a3, a2]}
