format: 1
op: aclnnInplaceIndexCopy
in_place_of: aclnnIndexCopy
in_place: {selfRef: [selfRef, outRef]}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, index-dtype, source-same-dtype, index-for-each-slice, other-axes-agree,
    index-rank-max, source-same-rank, dim-in-range]
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT32, data: [0, 0, 0, 0, 0, 0, 0, 0]}
    dim: 0
    index: {shape: [4], dtype: INT64, data: [3, 2, 1, 0]}
    source: {shape: [4, 2], dtype: INT32, data: [1, 2, 3, 4, 5, 6, 7, 8]}
  result: {selfRef: [7, 8, 5, 6, 3, 4, 1, 2]}
errata:
  selfRef.rank: The error table admits a 0-d selfRef, but the range for dim is then empty. That is open.
earlier:
  "8.5": {products: [a3, a2]}
