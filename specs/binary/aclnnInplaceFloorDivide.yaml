format: 1
op: aclnnInplaceFloorDivide
in_place_of: aclnnFloorDivide
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", promotable, broadcastable, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
  result: {selfRef: [0, 1, 2, 1, 2, 2, 2, 2]}
earlier:
  "8.5": {products: [950, a3, a2]}
