format: 1
op: aclnnInplaceLogicalOr
in_place_of: aclnnLogicalOr
errors:
  161001: ["*-null"]
  161002: ["*-dtype", broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 0, 5, 0, 0]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 0, 0, 2, 3, 0]}
  result: {selfRef: [1, 1, 1, 1, 0, 1, 1, 0]}
earlier:
  "8.5": {products: [950, a3, a2]}
