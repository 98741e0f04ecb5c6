format: 1
op: aclnnInplaceAtanh
in_place_of: aclnnAtanh
in_place: {inputRef: [input, out]}
params:
  inputRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null}
errors:
  161001: ["*-null"]
  161002: [inputRef-dtype, inputRef-rank-max]
example:
  args:
    inputRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
  result: {inputRef: [0.1003353, 0.2027326, 0.3095196, 0.4236489, 0.5493061, 0.6931472, 0.8673005, 1.098612]}
errata:
  inputRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
  formula: The formula lacks the factor 1/2 of the inverse hyperbolic tangent.
earlier:
  "8.5": {products: [a3, a2]}
