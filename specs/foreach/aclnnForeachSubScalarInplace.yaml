format: 1
op: aclnnForeachSubScalarInplace
extends: each_member
page: ops-nn/foreach/foreach_sub_scalar_inplace/docs/aclnnForeachSubScalarInplace.md
header: aclnn_foreach_sub_scalar_inplace.h
products: [950]
params:
  x: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  scalar: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
let:
  scalar_dtypes: "[INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 else [FLOAT]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-member-null"]
  561002: ["*-one-dtype", "*-rank", scalar-one-element]
independent: elementwise
aten: _foreach_sub.Scalar(x, as_scalar(scalar))
oracle: each(binary.subtract(x, as_scalar(scalar), as_scalar(1), [x.dtype], x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
  result: {x: [[-0.2, 0.8, 1.8, 2.8, 3.8, 4.8], [5.8, 6.8, 7.8]]}
earlier:
  "9.1": {page: null}
