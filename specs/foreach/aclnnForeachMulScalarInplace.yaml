format: 1
op: aclnnForeachMulScalarInplace
extends: each_member
page: ops-nn/foreach/foreach_mul_scalar_inplace/docs/aclnnForeachMulScalarInplace.md
header: aclnn_foreach_mul_scalar_inplace.h
products: [950]
params:
  x: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  scalar: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
let:
  scalar_dtypes: "[FLOAT] if dtype == BF16 else [FLOAT16, FLOAT] if dtype == FLOAT16 else [dtype]"
rules:
  x-at-most-256: {holds: len(x) <= 256, says: x has at most 256 members, witness: {count: 257}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-member-null"]
  561002: ["*-one-dtype", "*-rank", scalar-one-element]
draw:
  count: size(1, 256)
independent: elementwise
aten: _foreach_mul.Scalar(x, as_scalar(scalar))
oracle: each(binary.multiply(x, as_scalar(scalar), [x.dtype], x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
  result: {x: [[1.2, 2.4, 3.6, 4.8, 6, 7.2], [8.4, 9.6, 10.8]]}
earlier:
  "9.1": {page: null}
