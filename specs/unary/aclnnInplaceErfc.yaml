format: 1
op: aclnnInplaceErfc
in_place_of: aclnnErfc
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
  result: {selfRef: [1, 0.1572992, 0.004677735, 2.20905e-05]}
errata:
  selfRef.dtypes: A note grants the further dtypes to 950 and A3 alone, as for the plain form.
earlier:
  "9.1": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
