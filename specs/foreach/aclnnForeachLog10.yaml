format: 1
op: aclnnForeachLog10
extends: each_member
page: ops-nn/foreach/foreach_log10/docs/aclnnForeachLog10.md
header: aclnn_foreach_log10.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: [0, 8]
    strided: true
    values: {points: logarithm_points()}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_log10(x)
oracle: each(transcendental.log10(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[0, 0.30103, 0.4771213, 0.60206, 0.69897, 0.7781513], [0.845098, 0.90309, 0.9542425]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
