format: 1
op: aclnnInplaceLogicalNot
in_place_of: aclnnLogicalNot
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [3, 3], dtype: INT32, data: [0, 1, 0, 2, 0, 3, 4, 0, 0]}
  result: {selfRef: [1, 0, 1, 0, 1, 0, 0, 1, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    deterministic: true
