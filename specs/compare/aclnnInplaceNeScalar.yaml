format: 1
op: aclnnInplaceNeScalar
in_place_of: aclnnNeScalar
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-rank]
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 1, dtype: DOUBLE}
  result: {selfRef: [1, 0, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
