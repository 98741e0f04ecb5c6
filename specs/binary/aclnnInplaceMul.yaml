format: 1
op: aclnnInplaceMul
in_place_of: aclnnMul
page: ops-math/math/mul/docs/aclnnMul&aclnnInplaceMul.md
header: aclnn_mul.h
products: [950, a3, a2, 310p, 910]
rules:
  accuracy-promised:
    holds: not (selfRef.dtype == INT8 and other.dtype == INT32)
    says: INT8 is not multiplied by INT32, for which the page promises no accuracy
    witness: {selfRef.dtype: INT8, other.dtype: INT32}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, selfRef-shape]
draw:
  selfRef: whole
earlier:
  "8.5": {products: [950, a3, a2]}
