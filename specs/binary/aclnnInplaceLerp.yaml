format: 1
op: aclnnInplaceLerp
in_place_of: aclnnLerp
rules:
  selfRef-same-dtype: null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", broadcastable, selfRef-shape]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    end: {shape: [4, 2], dtype: FLOAT, data: [4, 5, 6, 7, 8, 9, 10, 11]}
    weight: {shape: [1], dtype: FLOAT, data: [2]}
  result: {selfRef: [7, 8, 9, 10, 11, 12, 13, 14]}
earlier:
  "8.5": {products: [950, a3, a2]}
