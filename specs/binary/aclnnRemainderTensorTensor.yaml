format: 1
op: aclnnRemainderTensorTensor
extends: promoted_tensors
page: ops-math/math/floor_mod/docs/aclnnRemainderTensorTensor&aclnnInplaceRemainderTensorTensor.md
header: aclnn_remainder.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    # The page limits the promoted dtype alone. These are the dtypes that can promote to a supported one.
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    unclear: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self, values: {points: [0, 1, -1, 2, 3]}}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, COMPLEX64, COMPLEX128, BF16]
    except: {310p 910: [BF16]}
    unclear: {}
    shape: broadcast(*shapes)
rules:
  promoted-supported:
    holds: >-
      common in [INT32, INT64, FLOAT16, FLOAT, DOUBLE] or (common == BF16 and product in ['950', 'a3', 'a2'])
    when: common is not null
    says: the promoted dtype is INT32, INT64, FLOAT16, FLOAT, DOUBLE or, on 950, a3 and a2, BF16
errors:
  161001: ["*-null"]
  161002: [promotable, promoted-supported, out-castable, broadcastable, out-shape, "*-rank"]
draw:
  other.dtype: pick([INT32, INT64, FLOAT16, FLOAT]) if lead.dtype in [INT16, INT8, UINT8, BOOL] else null
independent: elementwise
aten: remainder.Tensor(self, other)
oracle: division.remainder(self, other, common, out)
example:
  args:
    self: {shape: [3, 3], dtype: INT64, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    other: {shape: [3, 3], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    out: {shape: [3, 3], dtype: INT64}
  result: {out: [1, 0, 1, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
