format: 1
op: aclnnForeachSin
extends: each_member
page: ops-nn/foreach/foreach_sin/docs/aclnnForeachSin.md
header: aclnn_foreach_sin.h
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
aten: _foreach_sin(x)
oracle: each(transcendental.sin(x, out, 65504))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.841471, 0.9092974, 0.14112, -0.7568025, -0.9589243, -0.2794155]
      - [0.6569866, 0.9893582, 0.4121185]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
