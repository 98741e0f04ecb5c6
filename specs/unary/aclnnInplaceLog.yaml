format: 1
op: aclnnInplaceLog
in_place_of: aclnnLog
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [-inf, 0, 0.6931472, 1.098612, 1.386294, 1.609438, 1.791759, 1.94591]}
