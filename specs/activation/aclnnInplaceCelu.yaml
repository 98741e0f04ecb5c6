format: 1
op: aclnnInplaceCelu
in_place_of: aclnnCelu
# One tensor cannot break what relates two dtypes.
rules: {selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, alpha-dtype, selfRef-rank-max, alpha-nonzero]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [-2, -1, 0, 1]}
    alpha: {value: 1, dtype: FLOAT}
  result: {selfRef: [-0.8646647, -0.6321206, 0, 1]}
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
