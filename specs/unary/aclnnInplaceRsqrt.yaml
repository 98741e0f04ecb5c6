format: 1
op: aclnnInplaceRsqrt
in_place_of: aclnnRsqrt
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
  result: {selfRef: [1, 0.7071068, 0.5773503, 0.5]}
earlier:
  "8.5": {products: [950, a3, a2]}
