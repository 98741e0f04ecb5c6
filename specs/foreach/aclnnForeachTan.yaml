format: 1
op: aclnnForeachTan
extends: each_member
page: ops-nn/foreach/foreach_tan/docs/aclnnForeachTan.md
header: aclnn_foreach_tan.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: circular_points()}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_tan(x)
oracle: each(transcendental.tan(x, out, 65504))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [1.557408, -2.18504, -0.1425465, 1.157821, -3.380515, -0.2910062]
      - [0.871448, -6.799711, -0.4523157]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
