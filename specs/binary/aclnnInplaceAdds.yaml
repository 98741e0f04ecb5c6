format: 1
op: aclnnInplaceAdds
extends: promoted_scalar
page: ops-math/math/add/docs/aclnnInplaceAdds.md
header: aclnn_add.h
products: [950, a3, a2, 910]
in_place: {selfRef: [self, out]}
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: selfRef}
  alpha: {in: scalar, like: selfRef}
let:
  table_named: product == '950'
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5, alpha: 2}}
  other-positive: {holds: other.value.real > 0, says: other is above 0}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, promotable, selfRef-castable, alpha-castable]
compared: [selfRef-cast-agreed, other-positive]
independent: elementwise
aten: add_.Scalar(selfRef, other, alpha)
oracle: binary.add(self, other, alpha, readings, out)
errata:
  other: The page wants other above 0, which aclnnAdds does not, and names no status.
earlier:
  "8.5": {products: [950, a3, a2]}
