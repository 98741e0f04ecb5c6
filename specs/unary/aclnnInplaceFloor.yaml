format: 1
op: aclnnInplaceFloor
in_place_of: aclnnFloor
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-format, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1.3, 2.5, 6.7, -4, -1.4, -1.6, -8, -16.9]}
  result: {selfRef: [1, 2, 6, -4, -2, -2, -8, -17]}
earlier:
  "8.5":
    products: [950, a3, a2]
    open: [selfRef-format]
