format: 1
op: aclnnInplaceRenorm
in_place_of: aclnnRenorm
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, "*-not-negative", dim-in-range, selfRef-rank]
example:
  args:
    selfRef: {shape: [3, 3], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3, 3]}
    p: {value: 1, dtype: FLOAT}
    dim: -1
    maxNorm: {value: 5, dtype: FLOAT}
  result: {selfRef: [0.8333333, 0.8333333, 0.8333333, 1.666667, 1.666667, 1.666667, 2.5, 2.5, 2.5]}
earlier:
  "9.0":
    params: {p: {nonfinite: false}}
    draw: {p: "pick([2, 2, 2, 1, 1, 3, 0.5, 1.5])"}
  "8.5": {products: [a3, a2]}
