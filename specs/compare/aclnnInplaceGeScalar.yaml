format: 1
op: aclnnInplaceGeScalar
in_place_of: aclnnGeScalar
rules: {promotable-with-out: null, promotable-with-either: null}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-rank]
compared: [promotion-agreed]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 3.5, dtype: FLOAT}
  result: {selfRef: [0, 0, 0, 0, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
