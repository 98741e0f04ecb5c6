format: 1
op: aclnnInplaceExp2
in_place_of: aclnnExp2
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
  result: {selfRef: [1, 2, 4, 8]}
earlier:
  "8.5": {products: [a3, a2]}
