format: 1
op: aclnnInplaceNeTensor
in_place_of: aclnnNeTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: DOUBLE, data: [1, 1, 1, 2, 2, 2, 3, 3]}
  result: {selfRef: [1, 0, 1, 1, 1, 1, 1, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {selfRef other: {lacks: {a3: [UINT64]}, unclear: {a2: [UINT64]}}}  # the only list is that of a3
    compared: ["*-unclear"]
