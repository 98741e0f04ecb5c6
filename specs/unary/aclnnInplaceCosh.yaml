format: 1
op: aclnnInplaceCosh
in_place_of: aclnnCosh
params:
  selfRef:
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    unclear: {a2: [BF16], a2 310p 910: [COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, promotable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [8], dtype: FLOAT, data: [0, 1.1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [1, 1.668519, 3.762196, 10.06766, 27.30823, 74.20995, 201.7156, 548.317]}
errata:
  selfRef.dtypes: A note grants the further dtypes to A3 alone, as for the plain form.
earlier:
  "8.5": {products: [a3, a2]}
