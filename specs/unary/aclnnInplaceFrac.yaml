format: 1
op: aclnnInplaceFrac
in_place_of: aclnnFrac
in_place: {inputRef: [input, out]}
errors:
  161001: ["*-null"]
  161002: [inputRef-dtype, inputRef-rank-max]
example:
  args:
    inputRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
  result: {inputRef: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
earlier:
  "8.5": {products: [950, a3, a2]}
