format: 1
op: aclnnInplaceFloorDivides
in_place_of: aclnnFloorDivides
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, other.dtype: FLOAT, other: 2.5}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", selfRef-format, promotable, selfRef-rank]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
  result: {selfRef: [0, 0, 1, 1, 2, 2, 3, 3]}
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: false}
