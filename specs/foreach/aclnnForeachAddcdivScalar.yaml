format: 1
op: aclnnForeachAddcdivScalar
extends: each_member
page: ops-nn/foreach/foreach_addcdiv_scalar/docs/aclnnForeachAddcdivScalar.md
header: aclnn_foreach_addcdiv_scalar.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  x3: {in: tensor_list, like: x1, dtype: member_dtypes(x1), values: {points: [0, 1, -1]}}
  scalar: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: "[FLOAT16] if dtype == FLOAT16 else [FLOAT]"
rules:
  x1-one-dtype: {witness: {count: 3, x1.dtype: "[FLOAT, FLOAT16, FLOAT]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, x3-shape, out-large-enough, "*-one-dtype", x1-rank, x2-rank, x3-rank, out-rank,
    scalar-one-element]
independent: elementwise
aten: _foreach_addcdiv.Scalar(x1, x2, x3, as_scalar(scalar))
oracle: each(division.add_quotient(x1, x2, x3, as_scalar(scalar), x1.dtype, out))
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
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2.2, 3.2, 4.2, 5.2, 6.2, 7.2], [8.2, 9.2, 10.2]]}
earlier:
  "9.1": {params: {out: {strided: false}}}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
