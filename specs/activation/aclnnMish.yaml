format: 1
op: aclnnMish
extends: aclnn
page: ops-nn/activation/mish/docs/aclnnMish&aclnnInplaceMish.md
header: aclnn_mish.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: gate_points()}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape]
independent: elementwise
aten: mish(self)
oracle: activation.mish(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 7, 8, 9]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.8650984, 1.943959, 2.986535, 3.997413, 4.999552, 6.999988, 7.999998, 9]}
errata:
  dim: An error row speaks of a parameter dim, which the operator does not have.
earlier:
  "8.5": {products: [a3, a2]}
