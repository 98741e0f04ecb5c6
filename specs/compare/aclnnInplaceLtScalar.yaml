format: 1
op: aclnnInplaceLtScalar
in_place_of: aclnnLtScalar
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-rank]
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 1.2, 0.3, 4.1, 5, 1.6, 7]}
    other: {value: 1.2, dtype: DOUBLE}
  result: {selfRef: [1, 1, 0, 1, 0, 0, 0, 0]}
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: false}
