format: 1
op: aclnnForeachAcos
extends: each_member
page: ops-nn/foreach/foreach_acos/docs/aclnnForeachAcos.md
header: aclnn_foreach_acos.h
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
aten: _foreach_acos(x)
oracle: each(transcendental.acos(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]}
      - {shape: [1, 3], dtype: FLOAT, data: [0.7, 0.8, 0.9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [1.470629, 1.369438, 1.266104, 1.159279, 1.047198, 0.9272952]
      - [0.7953988, 0.6435011, 0.4510268]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
