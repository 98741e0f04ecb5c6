format: 1
op: aclnnInplaceOne
extends: aclnn
page: ops-math/math/ones_like/docs/aclnnInplaceOne.md
header: aclnn_ones.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, BOOL]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
independent: elementwise
aten: fill_.Scalar(selfRef, 1)
allows:
  "*-unread index-wraps-* all-negative-* largest-as-* nan-* infinity-as-one tag-as-* cache-keeps-data":
    {says: what selfRef held is not read}
oracle: fill.fill(selfRef, as_scalar(1))
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [1, 1, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {selfRef: {lacks: {950 a3: [UINT16]}, unclear: {a2: [UINT16]}}}
