format: 1
op: aclnnForeachAtan
extends: each_member
page: ops-nn/foreach/foreach_atan/docs/aclnnForeachAtan.md
header: aclnn_foreach_atan.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.41421356237309503, 2.414213562373095]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_atan(x)
oracle: each(transcendental.atan(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.7853982, 1.107149, 1.249046, 1.325818, 1.373401, 1.405648]
      - [1.428899, 1.446441, 1.460139]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
