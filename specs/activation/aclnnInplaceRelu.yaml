format: 1
op: aclnnInplaceRelu
in_place_of: aclnnRelu
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32, INT64, UINT8], unclear: null}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
  result: {selfRef: [0, 1, 2, 3]}
earlier:
  "8.5": {products: [950, a3, a2]}
