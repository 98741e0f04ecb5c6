format: 1
op: aclnnClampMaxTensor
extends: promoted_tensors
page: ops-math/conversion/clip_by_value_v2/docs/aclnnClampMaxTensor&aclnnInplaceClampMaxTensor.md
header: aclnn_clamp.h
products: [950, a3, a2, 310p, 910]
rename: {other: max}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  max: {in: tensor, like: self, dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16,
    BOOL]}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, out-shape, promotable, out-castable, "*-rank-max"]
compared: [out-cast-agreed, "*-rank-min"]
independent: elementwise
aten: clamp_max.Tensor(self, max)
oracle: logic.extreme('minimum', self, max, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    max: {shape: [4, 2], dtype: DOUBLE, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [0, 1, 1, 2, 2, 2, 3, 3]}
earlier:
  "8.5":
    products: [950, a3, a2]
    open: ["*-dtype"]
    rules:
      out-as-self: {holds: out.dtype == self.dtype, products: [a3, a2], says: out has self's dtype}
      promoted-supported:
        holds: common in [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BF16]
        when: common is not null
        says: the promoted dtype is one that self may have
        witness: {self.dtype: BOOL, max.dtype: BOOL, out.dtype: INT8}
    errors: {161002: [promoted-supported]}
    compared: [out-cast-agreed, "*-rank-min", out-as-self]
