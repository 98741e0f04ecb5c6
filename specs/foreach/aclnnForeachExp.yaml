format: 1
op: aclnnForeachExp
extends: each_member
page: ops-nn/foreach/foreach_exp/docs/aclnnForeachExp.md
header: aclnn_foreach_exp.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [BF16, FLOAT16, FLOAT, INT16, INT8, UINT8]
    except: {"950": [INT16, INT8, UINT8]}
    rank: [0, 8]
    strided: true
    values:
      # Integers whose result fits.
      min: 0 if dtype == UINT8 else -8 if is_integer(dtype) else null
      max: 10 if dtype == INT16 else 5 if dtype == UINT8 else 4 if dtype == INT8 else null
      points: [0, 1, 11.09, -9.704, 88.72, -87.34]
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_exp(x)
oracle: each(members.exponential('exp', x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result:
    out:
      - [2.718282, 7.389056, 20.08554, 54.59815, 148.4132, 403.4288]
      - [1096.633, 2980.958, 8103.084]
earlier:
  "9.1":
    params:
      x: {lacks: {a3 a2: [INT16, INT8, UINT8]}}
      out: {lacks: {a3 a2: [INT16, INT8, UINT8]}, strided: false}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
