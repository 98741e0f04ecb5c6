format: 1
op: aclnnInplaceClampMax
in_place_of: aclnnClampMax
rules:
  # One tensor cannot break what relates two dtypes.
  input-castable: null
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, clipValueMax.dtype: FLOAT, clipValueMax: 2.5}}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT8, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    clipValueMax: {value: 4, dtype: INT8}
  result: {selfRef: [0, 1, 2, 3, 4, 4, 4, 4]}
earlier:
  "8.5":
    let: {table_named: product == '950'}
    rules: {bound-castable: {products: [a3, a2]}}
    products: [950, a3, a2]
    params: {clipValueMax: {lacks: {950 a3: [BOOL]}, unclear: {a2: [BOOL]}}}
