format: 1
op: aclnnCeil
extends: aclnn
page: ops-math/math/ceil/docs/aclnnCeil&aclnnInplaceCeil.md
header: aclnn_ceil.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: rounding_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-same-dtype, out-shape, self-rank-max]
independent: elementwise
aten: ceil(self)
oracle: unary.ceil(self)
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {out: {strided: false}}
    errors: {161002: [self-format]}
    compared: [out-contiguous]
