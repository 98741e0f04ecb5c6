format: 1
op: aclnnInplaceNanToNum
in_place_of: aclnnNanToNum
params:
  selfRef: {unclear: {950 a3 a2: [DOUBLE]}}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 0]}
    nan: 0
    posinf: 1
    neginf: -1
  result: {selfRef: [0, 1, 2, 3, 4, 0]}
errata:
  selfRef.dtypes: The header adds DOUBLE.
earlier:
  "8.5": {products: [a3, a2]}
