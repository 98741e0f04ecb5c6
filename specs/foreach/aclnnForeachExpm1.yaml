format: 1
op: aclnnForeachExpm1
extends: each_member
page: ops-nn/foreach/foreach_expm1/docs/aclnnForeachExpm1.md
header: aclnn_foreach_expm1.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT, INT16, INT8, UINT8]
    rank: [0, 8]
    strided: true
    values:
      # Integers whose result fits.
      min: 0 if dtype == UINT8 else -8 if is_integer(dtype) else null
      max: 10 if dtype == INT16 else 5 if dtype == UINT8 else 4 if dtype == INT8 else null
      points: [0, 0.0001, -0.00001, 2**-24, -2**-30, 0.6931471805599453, 11.09, -17.3, 88.72]
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_expm1(x)
oracle: each(members.exponential('expm1', x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [1.718282, 6.389056, 19.08554, 53.59815, 147.4132, 402.4288]
      - [1095.633, 2979.958, 8102.084]
earlier:
  "9.1":
    params:
      x: {lacks: {950 a3 a2: [INT16, INT8, UINT8]}}
      out: {lacks: {950 a3 a2: [INT16, INT8, UINT8]}, strided: false}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
