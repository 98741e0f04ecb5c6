format: 1
op: aclnnInplaceTanh
in_place_of: aclnnTanh
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16]}
# One tensor cannot break what relates two dtypes.
rules: {promotable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
  result: {selfRef: [0, 0.7615942, 0.9640276, 0.9950548]}
earlier:
  "8.5": {products: [950, a3, a2]}
