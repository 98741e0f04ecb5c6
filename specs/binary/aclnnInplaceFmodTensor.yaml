format: 1
op: aclnnInplaceFmodTensor
in_place_of: aclnnFmodTensor
params:
  selfRef: {except: {310p 910: [BF16]}, unclear: {}, strided: false}
rules:
  selfRef-whole: null
  promoted-listed: {witness: {selfRef.dtype: INT8, other.dtype: UINT8}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", promotable, selfRef-castable, broadcastable, selfRef-shape]
compared: [selfRef-cast-agreed, promoted-listed, "*-contiguous"]
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 1, 2, 3, 3]}
  result: {selfRef: [0, 0, 0, 1, 0, 1, 0, 1]}
earlier:
  "9.0": {errata: {formula: The page rounds the quotient down. That of 9.1 corrects it to truncation.}}
  "8.5":
    products: [a3, a2]
    params: {selfRef other: {strided: true}}
