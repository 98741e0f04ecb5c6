format: 1
op: aclnnInplaceTrunc
in_place_of: aclnnTrunc
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16], except: null, unclear: {910: [BF16]}}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
compared: ["*-unclear"]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
  result: {selfRef: [0, 1, 2, 3, 4, 5, 6, 7]}
errata:
  selfRef.dtypes: The page denies BF16 to 910 for the plain form alone.
earlier:
  "8.5": {products: [a3, a2]}
