format: 1
op: aclnnForeachReciprocal
extends: each_member
page: ops-nn/foreach/foreach_reciprocal/docs/aclnnForeachReciprocal.md
header: aclnn_foreach_reciprocal.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 3, 2**-16, 2**14, 2**126]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_reciprocal(x)
oracle: each(transcendental.reciprocal(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 0.5, 0.3333333, 0.25, 0.2, 0.1666667], [0.1428571, 0.125, 0.1111111]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
