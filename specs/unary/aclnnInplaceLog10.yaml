format: 1
op: aclnnInplaceLog10
in_place_of: aclnnLog10
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128], unclear: null}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, selfRef-castable: null, selfRef-same-dtype: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format]
compared: null
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [-inf, 0, 0.30103, 0.4771213, 0.60206, 0.69897, 0.7781513, 0.845098]}
errata:
  header: The header lists integers, which cannot hold the result, and lacks DOUBLE and the complex dtypes.
