format: 1
op: aclnnInplaceErfinv
in_place_of: aclnnErfinv
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16], unclear: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
compared: null
example:
  args:
    selfRef:
      shape: [4, 4]
      dtype: FLOAT
      data: [0, 1.123, -2.001, 303.45, 40009, -50.1234, 60.666, -7.6543, 8000, -9.009, 1024, -11.23345, 12,
        1356, -14.99, -15.34023]
  result: {selfRef: [0, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan]}
earlier:
  "8.5": {products: [a3, a2]}
