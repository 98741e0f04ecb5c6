format: 1
op: aclnnInplaceCos
in_place_of: aclnnCos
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
  result: {inputRef: [0.9950042, 0.9800666, 0.9553365, 0.921061, 0.8775826, 0.8253356, 0.7648422, 0.6967067]}
allows:
  int64-through-int32: null
  zeros-unwritten: {says: no cosine rounds to 0 in the dtype of its argument}
earlier:
  "9.0":
    products: [950, a3, a2, 310b, 310p, 910]
    let:
      accurate_to: 65504 if product in ['310b', '310p'] else inf if product == '950' else 10**7
  "8.5": {products: [950, a3, a2], let: {accurate_to: 10**7}}
