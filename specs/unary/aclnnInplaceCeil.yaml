format: 1
op: aclnnInplaceCeil
in_place_of: aclnnCeil
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1.1, 2.2, 3.3, 4.4, 5.5, 6.6, 7.7]}
  result: {selfRef: [0, 2, 3, 4, 5, 6, 7, 8]}
earlier:
  "8.5":
    products: [950, a3, a2]
    errors: {161002: [selfRef-format]}
