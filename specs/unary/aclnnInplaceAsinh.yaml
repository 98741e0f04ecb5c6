format: 1
op: aclnnInplaceAsinh
in_place_of: aclnnAsinh
in_place: {inputRef: [input, out]}
params:
  inputRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {integers-give-float: null, complex-kept: null}
errors:
  161001: ["*-null"]
  161002: [inputRef-dtype, inputRef-rank-max]
compared: ["*-unclear"]
example:
  args:
    inputRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
  result:
    inputRef: [0.09983408, 0.1986901, 0.2956731, 0.3900353, 0.4812118, 0.5688249, 0.6526666, 0.7326683]
errata:
  inputRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
earlier:
  "8.5": {products: [a3, a2]}
