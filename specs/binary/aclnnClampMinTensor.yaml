format: 1
op: aclnnClampMinTensor
extends: promoted_tensors
page: ops-math/conversion/clip_by_value_v2/docs/aclnnClampMinTensor&aclnnInplaceClampMinTensor.md
header: aclnn_clamp.h
products: [950, a3, a2, 910]
rename: {other: clipValueMin}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  clipValueMin: {in: tensor, like: self, dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8,
    BF16, BOOL]}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, self-format, out-format, promotable, out-castable]
compared: [out-cast-agreed, "*-rank-min"]
independent: elementwise
aten: clamp_min.Tensor(self, clipValueMin)
oracle: logic.extreme('maximum', self, clipValueMin, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    clipValueMin: {shape: [4, 2], dtype: DOUBLE, data: [2, 1, 1, 2, 2, 6, 6, 9]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [2, 1, 2, 3, 4, 6, 6, 9]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {out: {strided: false}}
    rules:
      out-as-self: {holds: out.dtype == self.dtype, products: [a3, a2], says: out has self's dtype}
    compared: [out-cast-agreed, "*-rank-min", out-as-self, out-contiguous]
