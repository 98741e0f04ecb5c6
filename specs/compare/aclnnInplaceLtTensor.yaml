format: 1
op: aclnnInplaceLtTensor
in_place_of: aclnnLtTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT32, data: [1, 1, 1, 1, 0, 0, 0, 0]}
  result: {selfRef: [1, 0, 0, 0, 0, 0, 0, 0]}
errata:
  other: >-
    The parameter table leaves its format, rank and striding blank. They are read as selfRef's, but for
    striding.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {other: {strided: true}}
    compared: []
