format: 1
op: aclnnInplaceAcos
in_place_of: aclnnAcos
in_place: {inputRef: [input, out]}
params:
  inputRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]}
# One tensor cannot break what relates two dtypes.
rules: {integers-give-float: null}
errors:
  161001: ["*-null"]
  161002: [inputRef-dtype, inputRef-rank-max]
compared: ["*-unclear"]
example:
  args:
    inputRef: {shape: [4, 2], dtype: DOUBLE, data: [1, -1, 0, 0.5, -0.866, 12, nan, -inf]}
  result: {inputRef: [0, 3.141593, 1.570796, 1.047198, 2.617943, nan, nan, nan]}
errata:
  inputRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
earlier:
  "8.5": {products: [a3, a2]}
