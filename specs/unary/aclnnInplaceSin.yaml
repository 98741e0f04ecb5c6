format: 1
op: aclnnInplaceSin
in_place_of: aclnnSin
params:
  selfRef:
    dtypes: [FLOAT, FLOAT16, BF16]
    unclear: {950 a3 a2 310b 310p 910: [DOUBLE, COMPLEX64, COMPLEX128]}
# One tensor cannot break what relates two dtypes.
rules: {complex-kept: null, promotable: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
compared: [not-empty, "*-unclear"]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [0, 0.841471, 0.9092974, 0.14112, -0.7568025, -0.9589243, -0.2794155, 0.6569866]}
errata:
  selfRef.dtypes: The header adds DOUBLE and the complex dtypes, and integers that cannot hold the result.
  empty: The header asks for a shape that is not empty, and the page is silent.
allows: {int64-through-int32: null}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {selfRef: {has: {950 a3 a2: [COMPLEX128, COMPLEX64, DOUBLE]}, unclear: {}}}
