format: 1
op: aclnnInplaceMish
in_place_of: aclnnMish
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 7, 8, 9]}
  result: {selfRef: [0.8650984, 1.943959, 2.986535, 3.997413, 4.999552, 6.999988, 7.999998, 9]}
errata:
  dim: An error row speaks of a parameter dim, which the operator does not have.
earlier:
  "8.5": {products: [a3, a2]}
