format: 1
op: aclnnForeachMulListInplace
extends: each_member
page: ops-nn/foreach/foreach_mul_list_inplace/docs/aclnnForeachMulListInplace.md
header: aclnn_foreach_mul_list_inplace.h
products: [950]
rename: {x: x1}
params:
  x1: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", x2-same-dtype, "*-member-null"]
  561002: [x2-shape, "*-one-dtype", "*-rank", x2-length]
independent: elementwise
aten: _foreach_mul.List(x1, x2)
oracle: each(binary.multiply(x1, x2, [x1.dtype], x1))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [6, 5, 4, 3, 2, 1]}
      - {shape: [1, 3], dtype: FLOAT, data: [9, 8, 7]}
  result: {x1: [[6, 10, 12, 12, 10, 6], [63, 64, 63]]}
earlier:
  "9.1": {page: null}
