format: 1
op: aclnnForeachLog1p
extends: each_member
page: ops-nn/foreach/foreach_log1p/docs/aclnnForeachLog1p.md
header: aclnn_foreach_log1p.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: [0, 8]
    strided: true
    values: {points: [-1, 0, 1, 0.0001, -0.00001, 2**-24, -2**-30]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_log1p(x)
oracle: each(transcendental.log1p(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [0.6931472, 1.098612, 1.386294, 1.609438, 1.791759, 1.94591]
      - [2.079442, 2.197225, 2.302585]
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
