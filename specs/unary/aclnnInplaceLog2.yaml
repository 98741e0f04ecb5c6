format: 1
op: aclnnInplaceLog2
in_place_of: aclnnLog2
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 8]}
  result: {selfRef: [-inf, 0, 1, 1.584963, 2, 2.321928, 2.584963, 3]}
