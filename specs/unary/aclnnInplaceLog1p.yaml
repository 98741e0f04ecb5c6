format: 1
op: aclnnInplaceLog1p
in_place_of: aclnnLog1p
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {promotable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [0, 0.6931472, 1.098612, 1.386294, 1.609438, 1.791759, 1.94591, 2.079442]}
errata:
  empty: The header asks for a shape that is not empty, and the page is silent.
earlier:
  "8.5": {products: [950, a3, a2]}
