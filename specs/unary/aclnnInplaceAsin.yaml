format: 1
op: aclnnInplaceAsin
in_place_of: aclnnAsin
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {integers-give-float: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
compared: ["*-unclear"]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
  result:
    selfRef: [0.1001674, 0.2013579, 0.3046927, 0.4115169, 0.5235988, 0.6435011, 0.7753975, 0.9272952]
errata:
  selfRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
