format: 1
op: aclnnForeachAddList
extends: each_member
page: ops-nn/foreach/foreach_add_list/docs/aclnnForeachAddList.md
header: aclnn_foreach_add_list.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT16, INT8, UINT8]
    rank: [0, 8]
    strided: true
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  alpha: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: "[INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 else [FLOAT]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, out-large-enough, "*-one-dtype", x1-rank, x2-rank, out-rank, alpha-one-element]
independent: elementwise
aten: _foreach_add.List(x1, x2, alpha=as_scalar(alpha))
oracle: each(binary.add(x1, x2, as_scalar(alpha), [x1.dtype], out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    alpha: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2.2, 4.4, 6.6, 8.8, 11, 13.2], [15.4, 17.6, 19.8]]}
earlier:
  "9.1":
    params:
      x1 x2: {lacks: {950 a3 a2: [INT16, INT8, UINT8]}}
      out: {lacks: {950 a3 a2: [INT16, INT8, UINT8]}, strided: false}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
