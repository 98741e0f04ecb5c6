format: 1
op: aclnnInplaceThreshold
in_place_of: aclnnThreshold
rules:
  selfRef-cast-agreed: {witness: {selfRef.dtype: INT32, threshold.dtype: FLOAT, threshold: 0.5}}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, promotable, selfRef-rank-max]
example:
  args:
    selfRef: {shape: [8], dtype: FLOAT, data: [0, 1, 2, 3, 4.1, 5, 6, 7]}
    threshold: {value: 4.1, dtype: FLOAT}
    value: {value: 10, dtype: FLOAT}
  result: {selfRef: [10, 10, 10, 10, 10, 5, 6, 7]}
errata:
  formula: By the formula a NaN becomes value, and in PyTorch it stays. Either passes.
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5":
    let: {exact_up_to: 'null'}
    allows: {int32-through-float: null}
    products: [a3, a2]
