format: 1
op: aclnnInplaceRemainderTensorTensor
in_place_of: aclnnRemainderTensorTensor
params:
  selfRef: {dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, BF16], except: {310p 910: [BF16]}, unclear: {}}
errors:
  161001: ["*-null"]
  161002: [promotable, promoted-supported, selfRef-castable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
  other.dtype: null
example:
  args:
    selfRef: {shape: [3, 3], dtype: INT64, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    other: {shape: [3, 3], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
  result: {selfRef: [1, 0, 1, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
