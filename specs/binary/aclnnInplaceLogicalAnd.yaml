format: 1
op: aclnnInplaceLogicalAnd
in_place_of: aclnnLogicalAnd
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", broadcastable, selfRef-shape]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 0, 0]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 0, 2, 2, 3, 0]}
  result: {selfRef: [0, 1, 1, 0, 1, 1, 0, 0]}
earlier:
  "8.5": {products: [950, a3, a2]}
