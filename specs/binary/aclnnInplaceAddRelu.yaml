format: 1
op: aclnnInplaceAddRelu
in_place_of: aclnnAddRelu
rules:
  narrows-exactly:
    holds: not (selfRef.dtype == INT8 and other.dtype == INT32)
    says: an INT32 sum is not stored in INT8, whose accuracy the page does not promise
    witness: {selfRef.dtype: INT8, other.dtype: INT32}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, other-dtype, promotable, selfRef-castable, broadcastable, alpha-castable]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1.2, dtype: FLOAT}
  result:
    selfRef: [1.2, 2.2, 3.2, 5.4, 6.4, 7.4, 9.6, 10.6]
earlier:
  "8.5": {products: [a3, a2]}
