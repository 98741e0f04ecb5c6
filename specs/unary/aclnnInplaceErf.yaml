format: 1
op: aclnnInplaceErf
in_place_of: aclnnErf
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
  result: {selfRef: [0, 0.8427008, 0.9953223, 0.9999779]}
errata:
  selfRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
earlier:
  "8.5": {products: [a3, a2]}
