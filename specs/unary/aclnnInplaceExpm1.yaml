format: 1
op: aclnnInplaceExpm1
in_place_of: aclnnExpm1
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16]}
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [0, 1.718282, 6.389056, 19.08554, 53.59815, 147.4132, 402.4288, 1095.633]}
earlier:
  "8.5": {products: [a3, a2]}
