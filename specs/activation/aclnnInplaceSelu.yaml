format: 1
op: aclnnInplaceSelu
in_place_of: aclnnSelu
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 2, 3, 4, 5, 6, 7, 7]}
  result: {selfRef: [0, 2.101402, 3.152103, 4.202804, 5.253505, 6.304206, 7.354907, 7.354907]}
errata:
  empty: The header asks for a shape that is not empty, while the page supports an empty tensor.
earlier:
  "8.5":
    products: [a3, a2]
    errata: {formula: The formula takes 1 from the exponent and not from the power. Later pages count.}
