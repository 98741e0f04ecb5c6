format: 1
op: aclnnForeachDivList
extends: each_member
page: ops-nn/foreach/foreach_div_list/docs/aclnnForeachDivList.md
header: aclnn_foreach_div_list.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [BF16, FLOAT16, FLOAT], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1), values: {points: [0, 1, -1, 2, 3]}}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_div.List(x1, x2)
oracle: each(division.divide(x1, x2, [x1.dtype], out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [6, 5, 4, 3, 2, 1]}
      - {shape: [1, 3], dtype: FLOAT, data: [9, 8, 7]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[0.1666667, 0.4, 0.75, 1.333333, 2.5, 6], [0.7777778, 1, 1.285714]]}
earlier:
  "9.1": {params: {out: {strided: false}}}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
