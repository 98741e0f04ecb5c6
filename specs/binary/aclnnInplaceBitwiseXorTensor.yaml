format: 1
op: aclnnInplaceBitwiseXorTensor
in_place_of: aclnnBitwiseXorTensor
errors:
  161001: ["*-null"]
  161002: ["*-dtype", promotable, selfRef-castable, broadcastable, selfRef-shape, "*-rank"]
draw:
  selfRef: whole
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT64, data: [0, 1, 1, 9, 3, 4, 5, 6]}
  result: {selfRef: [0, 0, 3, 10, 7, 1, 3, 1]}
earlier:
  "9.0":
    # The header has these from 9.1 on.
    params: {selfRef other: {unclear: {950: [UINT16, UINT32, UINT64]}}}
    compared: ["*-unclear"]
    errata:
      page: The file holds the page of aclnnBitwiseOrTensor. The header and the list of APIs have this one.
  "8.5": {products: [a3, a2]}
