format: 1
op: aclnnForeachAddcdivScalarV2
extends: each_member
page: ops-nn/foreach/foreach_addcdiv_scalar/docs/aclnnForeachAddcdivScalarV2.md
header: aclnn_foreach_addcdiv_scalar_v2.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8]}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  x3: {in: tensor_list, like: x1, dtype: member_dtypes(x1), values: {points: [0, 1, -1]}}
  scalar: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE], values: null}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: "[FLOAT16 if dtype == FLOAT16 else FLOAT, DOUBLE]"
rules:
  scalar-one-element: null
  scalar-fits:
    holds: fits(scalar.value, dtype)
    says: the dtype of the lists can hold scalar, since the page does not say what else becomes of it
    witness: {x1.dtype: FLOAT16, scalar.dtype: DOUBLE, scalar: 1.0e+6}
  members-not-empty: {holds: all(one.numel > 0 for one in x1), says: no member is empty}
  x1-one-dtype: {witness: {count: 3, x1.dtype: "[FLOAT, FLOAT16, FLOAT]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", x2-shape, x3-shape, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalar: pick([0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
  x1: shuffled([aimed, *[pick([[], [1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
independent: elementwise
aten: _foreach_addcdiv.Scalar(x1, x2, x3, scalar)
oracle: each(division.add_quotient(x1, x2, x3, scalar, x1.dtype, out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x3:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 1.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2.2, 3.2, 4.2, 5.2, 6.2, 7.2], [8.2, 9.2, 10.2]]}
earlier:
  "9.0": {products: [a3, a2]}
