format: 1
op: aclnnInplaceNeg
in_place_of: aclnnNeg
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null, cast-undisputed: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [0, -1, -2, -3, -4, -5, -6, -7]}
earlier:
  "8.5": {products: [950, a3, a2]}
