format: 1
op: aclnnForeachAddcmulScalar
extends: each_member
page: ops-nn/foreach/foreach_addcmul_scalar/docs/aclnnForeachAddcmulScalar.md
header: aclnn_foreach_addcmul_scalar.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  x3: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  scalar: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x1, strided: false, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: >-
    [INT32] if is_integer(dtype) else [FLOAT] if dtype != FLOAT16
    else [FLOAT16, FLOAT] if product == '950' else [FLOAT16]
rules:
  x1-at-most-50: {holds: len(x) <= 50, products: [950], says: x1 has at most 50 members, witness: {count: 51}}
  x1-one-dtype: {witness: {count: 3, x1.dtype: "[FLOAT, FLOAT16, FLOAT]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, x3-shape, out-large-enough, "*-one-dtype", x1-rank, x2-rank, x3-rank, out-rank,
    scalar-one-element]
independent: elementwise
aten: _foreach_addcmul.Scalar(x1, x2, x3, as_scalar(scalar))
oracle: each(binary.add_product(x1, x2, x3, as_scalar(scalar), x1.dtype, out))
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
  result: {out: [[2.2, 6.8, 13.8, 23.2, 35, 49.2], [65.8, 84.8, 106.2]]}
earlier:
  "9.0": {params: {out: {strided: true}}}
  "8.5":
    let:
      scalar_dtypes: >-
        [INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 and product != '950' else [FLOAT]
