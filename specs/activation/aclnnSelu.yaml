format: 1
op: aclnnSelu
extends: aclnn
page: ops-nn/activation/selu/docs/aclnnSelu&aclnnInplaceSelu.md
header: aclnn_selu.h
products: [a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32]
    except: {910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {points: [0, -0.0001, -1, -17.3, 88.72]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, out-same-dtype]
compared: ["*-rank-min"]
independent: elementwise
# Older kernels subtract 1 from exp, which cancels near 0.
aten: {call: selu(self), when: is_float(self), since: "2.8"}
oracle: activation.selu(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 2, 3, 4, 5, 6, 7, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 2.101402, 3.152103, 4.202804, 5.253505, 6.304206, 7.354907, 7.354907]}
errata:
  empty: The header asks for a shape that is not empty, while the page supports an empty tensor.
earlier:
  "8.5":
    products: [a3, a2]
    errata: {formula: The formula takes 1 from the exponent and not from the power. Later pages count.}
