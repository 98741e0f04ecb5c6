format: 1
op: aclnnInplaceSinc
in_place_of: aclnnSinc
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {integers-give-float: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
compared: [not-empty]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [1, 0, 0, 0, 0, 0, 0, 0]}
errata:
  selfRef.dtypes: The header adds the complex dtypes. The page gives no list for 950, which takes that of A3.
  empty: The header asks for a shape that is not empty, and the page is silent.
earlier:
  "9.0":
    page: ops-math/math/sin/docs/aclnnSinc&aclnnInplaceSinc.md
    products: [a3, a2, 910]
  "8.5": {products: [a3, a2]}
