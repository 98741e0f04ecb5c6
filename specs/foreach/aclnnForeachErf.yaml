format: 1
op: aclnnForeachErf
extends: each_member
page: ops-nn/foreach/foreach_erf/docs/aclnnForeachErf.md
header: aclnn_foreach_erf.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: [0, 8]
    strided: true
    values: {points: [0, 0.84375, 1, -1, 2, 3.92, -3.92, 6, 9.2]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: {call: _foreach_erf(x), in_float64: true}
oracle: each(transcendental.erf(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[0.8427008, 0.9953223, 0.9999779, 1, 1, 1], [1, 1, 1]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
