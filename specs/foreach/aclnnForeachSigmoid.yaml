format: 1
op: aclnnForeachSigmoid
extends: each_member
page: ops-nn/foreach/foreach_sigmoid/docs/aclnnForeachSigmoid.md
header: aclnn_foreach_sigmoid.h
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
aten: _foreach_sigmoid(x)
oracle: each(transcendental.sigmoid(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.7310586, 0.8807971, 0.9525741, 0.9820138, 0.9933071, 0.9975274]
      - [0.9990889, 0.9996646, 0.9998766]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
