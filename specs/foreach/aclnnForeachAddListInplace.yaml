format: 1
op: aclnnForeachAddListInplace
extends: each_member
page: ops-nn/foreach/foreach_add_list_inplace/docs/aclnnForeachAddListInplace.md
header: aclnn_foreach_add_list_inplace.h
products: [950]
rename: {x: x1}
params:
  x1: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  alpha: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
let:
  scalar_dtypes: "[INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 else [FLOAT]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", x2-same-dtype, "*-member-null"]
  561002: [x2-shape, "*-one-dtype", x1-rank, x2-rank, alpha-one-element, x2-length]
independent: elementwise
aten: _foreach_add.List(x1, x2, alpha=as_scalar(alpha))
oracle: each(binary.add(x1, x2, as_scalar(alpha), [x1.dtype], x1))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    alpha: {shape: [1], dtype: FLOAT, data: [1.2]}
  result: {x1: [[2.2, 4.4, 6.6, 8.8, 11, 13.2], [15.4, 17.6, 19.8]]}
earlier:
  "9.1": {page: null}
