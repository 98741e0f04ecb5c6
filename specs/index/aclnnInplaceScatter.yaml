format: 1
op: aclnnInplaceScatter
in_place_of: aclnnScatter
errors:
  161001: ["*-null"]
  161002: ["*-dtype", src-same-dtype, index-same-rank, src-same-rank, dim-in-range, selfRef-rank-max,
    index-within-self, index-within-src]
example:
  args:
    selfRef: {shape: [3, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 0, 2, 1, 0, 2]}
    src: {shape: [2, 3], dtype: FLOAT, data: [-1, -2, -3, -4, -5, -6]}
    reduce: 1
  result: {selfRef: [-3, 1, -1, 3, -1, 1, 0, 7, 8, 9, 10, 11]}
errata:
  selfRef.rank: The page admits a 0-d selfRef, but its range for dim is then empty. Such a call is open.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5": {products: [a3, a2]}
