format: 1
op: aclnnInplaceAcosh
in_place_of: aclnnAcosh
params:
  selfRef:
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    unclear: {a2: [BF16], a2 310p 910: [COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, selfRef-castable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 1], dtype: FLOAT, data: [1.3192, 1.9915, 1.9674, 1.7151]}
  result: {selfRef: [0.7791415, 1.312036, 1.297928, 1.134141]}
errata:
  selfRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
earlier:
  "8.5": {products: [a3, a2]}
