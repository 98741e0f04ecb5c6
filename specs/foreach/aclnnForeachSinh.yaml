format: 1
op: aclnnForeachSinh
extends: each_member
page: ops-nn/foreach/foreach_sinh/docs/aclnnForeachSinh.md
header: aclnn_foreach_sinh.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, 11.1, -11.78, 88.8, -89.4]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: {call: _foreach_sinh(x), in_float64: true}  # its float32 kernel overflows early
oracle: each(transcendental.sinh(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1.175201, 3.62686, 10.01787, 27.28992, 74.20321, 201.7132], [548.3161, 1490.479, 4051.542]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
