format: 1
op: aclnnInplaceGtTensor
in_place_of: aclnnGtTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 1, 2, 3, 4, 5, 6]}
  result: {selfRef: [0, 0, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
