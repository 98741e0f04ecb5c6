format: 1
op: aclnnInplaceAtan
in_place_of: aclnnAtan
in_place: {inputRef: [input, out]}
params:
  inputRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {integers-give-float: null}
errors:
  161001: ["*-null"]
  161002: [inputRef-dtype, inputRef-rank-max]
compared: null
example:
  args:
    inputRef: {shape: [4, 2], dtype: DOUBLE, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
  result:
    inputRef: [0.09966865, 0.1973956, 0.2914568, 0.3805064, 0.4636476, 0.5404195, 0.610726, 0.6747409]
earlier:
  "8.5": {products: [a3, a2]}
