format: 1
op: aclnnLogicalOr
extends: unpromoted_tensors
page: ops-math/math/logical_or/docs/aclnnLogicalOr&aclnnInplaceLogicalOr.md
header: aclnn_logical_or.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1]}
  other: {in: tensor, like: self, values: {points: [0, 1]}}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64, FLOAT, FLOAT16, DOUBLE, BF16,
      COMPLEX64, COMPLEX128]
    except: {a3 a2 310p 910: [UINT16, UINT32, UINT64], 310p 910: [BF16]}
    shape: broadcast(*shapes)
let:
  result: BOOL
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, "*-rank"]
independent: elementwise
aten: logical_or(self, other)
oracle: logic.logical('or', self, other)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 0, 5, 0, 0]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 0, 0, 2, 3, 0]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 1, 1, 1, 0, 1, 1, 0]}
earlier:
  "9.0": {params: {out: {lacks: {950: [UINT16, UINT32, UINT64]}}}}
  "8.5": {products: [950, a3, a2]}
