format: 1
op: aclnnForeachTanh
extends: each_member
page: ops-nn/foreach/foreach_tanh/docs/aclnnForeachTanh.md
header: aclnn_foreach_tanh.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: sigmoid_points()}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_tanh(x)
oracle: each(transcendental.tanh(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.7615942, 0.9640276, 0.9950548, 0.9993293, 0.9999092, 0.9999877]
      - [0.9999983, 0.9999998, 1]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
