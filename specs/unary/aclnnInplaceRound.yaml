format: 1
op: aclnnInplaceRound
in_place_of: aclnnRound
rules:
  executor-made: {untestable: no argument keeps the executor from being made}
errors:
  161001: ["*-null"]
  161002: null
  561101: [executor-made]
example:
  args:
    selfRef: {shape: [1, 3], dtype: DOUBLE, data: [1.1, 2.8, 3.5]}
  result: {selfRef: [1, 3, 4]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {selfRef: {strided: false}}
    compared: ["*-contiguous"]
