format: 1
op: aclnnElu
extends: aclnn
page: ops-nn/activation/elu/docs/aclnnElu&aclnnInplaceElu.md
header: aclnn_elu.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    unclear: {950 a3 a2 310p 910: [DOUBLE]}
    rank: [0, 8]
    strided: true
    values: {points: [0, -0.0001, -1, -17.3, 88.72]}
  alpha:
    in: scalar
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    unclear: {950 a3 a2 310p 910: [COMPLEX32, COMPLEX64, COMPLEX128]}
  scale: {in: scalar, like: alpha}
  inputScale: {in: scalar, like: alpha}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: [self-dtype, alpha-dtype, scale-dtype, inputScale-dtype, out-castable, out-shape, "*-rank-max"]
compared: [self-unclear, out-unclear]
draw:
  alpha: pick([1, 1, 1.6732632, 2, 0.1, 0, -3])
  scale: pick([1, 1, 1.050701, 3, 0.5, 0, -2])
  inputScale: pick([1, 1, 2, 0.5, 0.1, 0, -1])
# Older kernels subtract 1 from exp, which cancels near 0.
independent: elementwise
aten: {call: "elu(self, alpha, scale, inputScale)", since: "2.8"}
oracle: activation.elu(self, alpha.value, scale.value, inputScale.value)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [-2, -1, 0, 1]}
    alpha: {value: 1, dtype: FLOAT}
    scale: {value: 1, dtype: FLOAT}
    inputScale: {value: 1, dtype: FLOAT}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [-0.8646647, -0.6321206, 0, 1]}
errata:
  self.dtypes: The header adds DOUBLE, which the page gives to the in-place form alone.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self out: {has: {950 a3 a2: [DOUBLE]}}}
