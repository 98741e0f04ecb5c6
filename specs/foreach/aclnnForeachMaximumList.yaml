format: 1
op: aclnnForeachMaximumList
extends: each_member
page: ops-nn/foreach/foreach_maximum_list/docs/aclnnForeachMaximumList.md
header: aclnn_foreach_maximum_list.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  out: {out: tensor_list, like: x1, strided: false, dtype: member_dtypes(x1)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_maximum.List(x1, x2)
oracle: each(logic.extreme('maximum', x1, x2, x1.dtype, out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [6, 5, 4, 3, 2, 1]}
      - {shape: [1, 3], dtype: FLOAT, data: [9, 8, 7]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[6, 5, 4, 4, 5, 6], [9, 8, 9]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
