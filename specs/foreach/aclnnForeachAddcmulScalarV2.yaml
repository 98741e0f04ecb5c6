format: 1
op: aclnnForeachAddcmulScalarV2
extends: each_member
page: ops-nn/foreach/foreach_addcmul_scalar/docs/aclnnForeachAddcmulScalarV2.md
header: aclnn_foreach_addcmul_scalar_v2.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [0, 8]}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  x3: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  scalar: {in: scalar, dtypes: [FLOAT, FLOAT16, INT32, DOUBLE, INT64], values: null}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: >-
    [INT32, INT64] if is_integer(dtype) else [FLOAT, DOUBLE] if dtype != FLOAT16
    else [FLOAT16, FLOAT, DOUBLE] if product == '950' else [FLOAT16, DOUBLE]
rules:
  scalar-one-element: null
  scalar-fits:
    holds: fits(scalar.value, dtype)
    says: the dtype of the lists can hold scalar, since the page does not say what else becomes of it
    witness: {x1.dtype: FLOAT16, scalar.dtype: DOUBLE, scalar: 1.0e+6}
  x1-at-most-50: {holds: len(x) <= 50, products: [950], says: x1 has at most 50 members, witness: {count: 51}}
  members-not-empty: {holds: all(one.numel > 0 for one in x1), says: no member is empty}
  x1-one-dtype: {witness: {count: 3, x1.dtype: "[FLOAT, FLOAT16, FLOAT]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", x2-shape, x3-shape, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalar: pick([1, 2, 3, 7, 0] if is_integer(dtype) else [0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
  x1: shuffled([aimed, *[pick([[], [1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
independent: elementwise
aten: _foreach_addcmul.Scalar(x1, x2, x3, scalar)
oracle: each(binary.add_product(x1, x2, x3, scalar, x1.dtype, out))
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
  result: {out: [[2.2, 6.8, 13.8, 23.2, 35.0, 49.2], [65.8, 84.8, 106.2]]}
