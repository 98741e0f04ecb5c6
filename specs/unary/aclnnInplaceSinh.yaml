format: 1
op: aclnnInplaceSinh
in_place_of: aclnnSinh
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, promotable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 1.5, 2.6, 3.7, 4.8]}
  result: {selfRef: [0.1001668, 0.201336, 0.3045203, 0.4107523, 2.129279, 6.694732, 20.21129, 60.75111]}
errata:
  empty: The header asks for a shape that is not empty, and the page is silent.
  rows: The error rows name cost and p, which are no parameters. They are taken to mean selfRef.
earlier:
  "8.5": {products: [a3, a2]}
