format: 1
op: aclnnForeachAsin
extends: each_member
page: ops-nn/foreach/foreach_asin/docs/aclnnForeachAsin.md
header: aclnn_foreach_asin.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.5, -0.5, 0.7071067811865476]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_asin(x)
oracle: each(members.asin(x))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]}
      - {shape: [1, 3], dtype: FLOAT, data: [0.7, 0.8, 0.9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.1001674, 0.2013579, 0.3046927, 0.4115168, 0.5235988, 0.6435011]
      - [0.7753975, 0.9272952, 1.11977]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
