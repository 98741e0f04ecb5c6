format: 1
op: aclnnInplaceScatterValue
in_place_of: aclnnScatterValue
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, index-dtype, index-same-rank, index-within-self, dim-in-range, selfRef-rank-max,
    complex-only-into-complex]
example:
  args:
    selfRef: {shape: [3, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 0, 2, 1, 0, 2]}
    value: {value: 1.2, dtype: FLOAT}
    reduce: 1
  result: {selfRef: [2.4, 1, 3.2, 3, 5.2, 6.2, 7.2, 7, 8, 9, 10, 11]}
errata:
  selfRef.rank: The page admits a 0-d selfRef, but its range for dim is then empty. Such a call is open.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5": {products: [a3, a2]}
