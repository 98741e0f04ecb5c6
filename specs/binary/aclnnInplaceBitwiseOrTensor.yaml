format: 1
op: aclnnInplaceBitwiseOrTensor
in_place_of: aclnnBitwiseOrTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-castable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT64, data: [0, 1, 1, 2, 3, 4, 5, 6]}
  result: {selfRef: [0, 1, 3, 3, 7, 5, 7, 7]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {other: {strided: false}}
    compared: [other-contiguous]
