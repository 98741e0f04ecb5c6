format: 1
op: aclnnInplaceGeTensor
in_place_of: aclnnGeTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 1, 2, 3, 4, 5, 6]}
  result: {selfRef: [1, 1, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5": {products: [950, a3, a2]}
