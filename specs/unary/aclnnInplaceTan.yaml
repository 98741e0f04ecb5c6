format: 1
op: aclnnInplaceTan
in_place_of: aclnnTan
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, selfRef-castable: null, promotable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
  result: {selfRef: [0.1003347, 0.20271, 0.3093363, 0.4227932, 0.5463025, 0.6841368, 0.8422884, 1.029639]}
errata:
  timeout: The warning of a timeout on A3 gives no size. The limit is that on the page of aclnnLog.
earlier:
  "8.5": {products: [a3, a2]}
