format: 1
op: aclnnForeachCos
extends: each_member
page: ops-nn/foreach/foreach_cos/docs/aclnnForeachCos.md
header: aclnn_foreach_cos.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: [0, 8]
    strided: true
    values: {points: circular_points()}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_cos(x)
oracle: each(transcendental.cos(x, out, 65504))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.5403023, -0.4161468, -0.9899925, -0.6536436, 0.2836622, 0.9601703]
      - [0.7539023, -0.1455, -0.9111303]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
