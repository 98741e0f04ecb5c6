format: 1
op: aclnnInplaceRemainderTensorScalar
in_place_of: aclnnRemainderTensorScalar
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5}}
errors:
  161001: ["*-null"]
  161002: [promotable, promoted-supported, selfRef-castable, selfRef-rank]
example:
  args:
    selfRef: {shape: [3, 3], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    other: {value: 3, dtype: INT64}
  result: {selfRef: [0, 1, 2, 0, 1, 2, 0, 1, 2]}
earlier:
  "8.5": {products: [950, a3, a2]}
