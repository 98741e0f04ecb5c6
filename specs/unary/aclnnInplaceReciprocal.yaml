format: 1
op: aclnnInplaceReciprocal
in_place_of: aclnnReciprocal
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [1, 2, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [inf, 1, 0.5, 0.3333333, 0.25, 0.2, 0.1666667, 0.1428571]}
earlier:
  "8.5": {products: [950, a3, a2]}
