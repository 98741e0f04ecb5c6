format: 1
op: aclnnInplaceIndexFillTensor
in_place_of: aclnnIndexFillTensor
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, index-dtype, value-dtype, dim-in-range, selfRef-rank-max, index-below-size]
example:
  args:
    selfRef: {shape: [3, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    dim: 1
    index: [0]
    value: {value: 10, dtype: FLOAT}
  result: {selfRef: [10, 1, 2, 10, 4, 5, 10, 7, 8]}
errata:
  value: As for aclnnIndexFillTensor, another dtype than that of selfRef is open, and so is DOUBLE.
