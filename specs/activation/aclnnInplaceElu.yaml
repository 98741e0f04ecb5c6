format: 1
op: aclnnInplaceElu
in_place_of: aclnnElu
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], unclear: null}
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, alpha-dtype, scale-dtype, inputScale-dtype, selfRef-rank-max]
compared: null
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [-2, -1, 0, 1]}
    alpha: {value: 1, dtype: FLOAT}
    scale: {value: 1, dtype: FLOAT}
    inputScale: {value: 1, dtype: FLOAT}
  result: {selfRef: [-0.8646647, -0.6321206, 0, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
