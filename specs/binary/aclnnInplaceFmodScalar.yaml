format: 1
op: aclnnInplaceFmodScalar
in_place_of: aclnnFmodScalar
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5}}
  promoted-listed: {witness: {selfRef.dtype: INT8, other.dtype: UINT8, other: 3}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", selfRef-rank, promotable, selfRef-castable]
compared: [selfRef-cast-agreed, promoted-listed]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 0, 0, 0, 0]}
    other: {value: 1, dtype: FLOAT}
  result: {selfRef: [0, 0, 0, 0, 0, 0, 0, 0]}
errata:
  example: It gives four of the eight elements of selfRef.
earlier:
  "9.0": {errata: {formula: The page rounds the quotient down. That of 9.1 corrects it to truncation.}}
  "8.5": {products: [a3, a2]}
