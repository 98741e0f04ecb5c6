format: 1
op: aclnnInplaceLeakyRelu
in_place_of: aclnnLeakyRelu
params:
  selfRef: {unclear: null}
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    negativeSlope: {value: 0.01, dtype: FLOAT}
  result: {selfRef: [1, 2, 3, 4]}
errata:
  negativeSlope.dtypes: The table lists FLOAT alone, while a constraint speaks of integer slopes.
earlier:
  "8.5": {products: [950, a3, a2]}
