format: 1
op: aclnnInplaceBitwiseXorScalar
in_place_of: aclnnBitwiseXorScalar
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-castable, selfRef-rank]
example:
  args:
    selfRef: {shape: [2, 2], dtype: INT64, data: [0, 1, 2, 3]}
    other: {value: 1, dtype: INT64}
  result: {selfRef: [1, 0, 3, 2]}
earlier:
  "9.0": {params: {selfRef other: {lacks: {950: [UINT16, UINT32, UINT64]}}}}
  "8.5": {products: [a3, a2]}
