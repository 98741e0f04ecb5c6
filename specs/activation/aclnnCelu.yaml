format: 1
op: aclnnCelu
extends: aclnn
page: ops-nn/activation/celu_v2/docs/aclnnCelu&aclnnInplaceCelu.md
header: aclnn_celu.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, -0.0001, -1, -17.3, 88.72]}
  alpha:
    in: scalar
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    unclear: {950 a3 a2 910: [COMPLEX32, COMPLEX64, COMPLEX128]}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  out-castable: castable(self, out)
  alpha-nonzero: alpha.value != 0
errors:
  161001: ["*-null"]
  161002: [self-dtype, alpha-dtype, out-castable, out-shape, "*-rank-max", alpha-nonzero]
draw:
  alpha: pick([1, 1, 2, 0.5, 0.1, 7, -3])
independent: elementwise
# Older kernels subtract 1 from exp, which cancels near 0.
aten: {call: "celu(self, alpha)", since: "2.8"}
oracle: activation.celu(self, alpha.value)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [-2, -1, 0, 1]}
    alpha: {value: 1, dtype: FLOAT}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [-0.8646647, -0.6321206, 0, 1]}
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
