format: 1
op: aclnnForeachSign
extends: each_member
page: ops-nn/foreach/foreach_sign/docs/aclnnForeachSign.md
header: aclnn_foreach_sign.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT32, INT64]
    rank: [0, 8]
    strided: true
    values: {points: [0]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_sign(x)
oracle: each(unary.sign(x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 1, 1, 1, 1, 1], [1, 1, 1]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
