format: 1
op: aclnnForeachMinimumScalarList
extends: each_member
page: ops-nn/foreach/foreach_minimum_scalar_list/docs/aclnnForeachMinimumScalarList.md
header: aclnn_foreach_minimum_scalar_list.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  scalars: {in: scalar_list, dtypes: [FLOAT, INT64, DOUBLE]}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalars: >-
    [pick([0, 1, -3, 7, 2**24 + 1] if is_integer(dtype) else [0, 0, 0.1, 1, -1, 0.5, -2.5, 7])
    for _ in range(count)]
  scalars.dtype: INT64 if is_integer(dtype) else pick([FLOAT, DOUBLE])
independent: elementwise
aten: _foreach_minimum.ScalarList(x, scalars)
oracle: each(logic.clamp(x, null, scalars, x.dtype, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalars: [{value: 4.2, dtype: FLOAT}, {value: 8.2, dtype: FLOAT}]
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2, 3, 4, 4.2, 4.2], [7, 8, 8.2]]}
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
