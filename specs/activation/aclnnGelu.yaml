format: 1
op: aclnnGelu
extends: aclnn
page: ops-nn/activation/gelu/docs/aclnnGelu.md
header: aclnn_gelu.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: gate_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, "*-rank-max", out-same-dtype]
independent: elementwise
aten:
  - gelu(self, approximate='tanh')
  # By erf, PyTorch overflows before it halves the result, and turns infinity into NaN.
  - {call: gelu(self), up_to: 1.7e+38}
oracle: activation.gelu_either_way(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1.3, 2.5, 6.7, -4, -1.4, -1.6, -8, -16.9]}
    out: {shape: [4, 2], dtype: FLOAT}
  result:
    out: [1.173929, 2.484916, 6.7, -7.024595e-05, -0.1132919, -0.08786304, -3.107783e-21, -8.662004e-161]
errata:
  formula: >-
    The formula equates x times the normal distribution function with its tanh approximation. Either passes.
earlier:
  "8.5": {products: [950, a3, a2]}
