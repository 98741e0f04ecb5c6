format: 1
op: aclnnForeachDivListInplace
extends: each_member
page: ops-nn/foreach/foreach_div_list_inplace/docs/aclnnForeachDivListInplace.md
header: aclnn_foreach_div_list_inplace.h
products: [950]
rename: {x: x1}
params:
  x1: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8]}
  x2: {in: tensor_list, like: x1, strided: true, dtype: member_dtypes(x1), values: {points: [0, 1, -1, 2, 3]}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", x2-same-dtype, "*-member-null"]
  561002: [x2-shape, "*-one-dtype", "*-rank", x2-length]
independent: elementwise
aten: _foreach_div.List(x1, x2)
oracle: each(division.divide(x1, x2, [x1.dtype], x1))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [6, 5, 4, 3, 2, 1]}
      - {shape: [1, 3], dtype: FLOAT, data: [9, 8, 7]}
  result: {x1: [[0.1666667, 0.4, 0.75, 1.333333, 2.5, 6], [0.7777778, 1, 1.285714]]}
earlier:
  "9.1": {page: null}
