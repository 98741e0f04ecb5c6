format: 1
op: aclnnShrink
extends: aclnn
page: ops-nn/activation/shrink/docs/aclnnShrink.md
header: aclnn_shrink.h
products: [950, a3, a2, 310p]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16]
    rank: [0, 8]
    strided: true
    values: {points: [0, lambd.value, -lambd.value, bias.value]}
  lambd: {in: scalar, dtypes: [FLOAT]}
  bias: {in: scalar, dtypes: [FLOAT]}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  lambd-not-negative: {holds: not lambd.value.real < 0, says: lambd is not negative}
errors:
  161001: [self-null, lambd-null, out-null]
  161002: [self-dtype, lambd-dtype, out-dtype, out-shape, lambd-not-negative]
draw:
  lambd: pick([0.5, 0.5, 0.1, 0.3, 1, 2, 0])
  bias: pick([0, 0.5, 1.5, 0.1, -1, 100])
independent: elementwise
kernel: activation_kernel.shrink(self, lambd.value, bias.value)
faults: {limit-taken-for-bias: dispatch, limit-counts-as-outside: special-values}
oracle: activation.shrink(self, lambd.value, bias.value)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    lambd: {value: 0.5, dtype: FLOAT}
    bias: {value: 0, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0.6, 0.7, 0.8]}
earlier:
  "9.0": {products: [a3, a2, 310p]}
  "8.5": {products: [a3, a2]}
