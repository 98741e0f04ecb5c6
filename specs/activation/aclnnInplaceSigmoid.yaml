format: 1
op: aclnnInplaceSigmoid
in_place_of: aclnnSigmoid
params:
  selfRef:
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16]}
    unclear: null
    rank: [1, 8]
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
compared: ["*-rank-min"]
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
  result: {selfRef: [0.5, 0.7310586, 0.8807971, 0.9525741]}
earlier:
  "8.5": {products: [950, a3, a2]}
