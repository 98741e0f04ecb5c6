format: 1
op: aclnnForeachAddScalarList
extends: each_member
page: ops-nn/foreach/foreach_add_scalar_list/docs/aclnnForeachAddScalarList.md
header: aclnn_foreach_add_scalar_list.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [0, 8], strided: true}
  scalars: {in: scalar_list, dtypes: [FLOAT, INT64], unclear: {950 a3 a2: [DOUBLE]}}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
compared: [scalars-unclear]
draw:
  scalars: >-
    [pick([1, 2, -3, 7, 0] if is_integer(dtype) else [0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
    for _ in range(count)]
  scalars.dtype: INT64 if is_integer(dtype) else FLOAT
independent: elementwise
aten: _foreach_add.ScalarList(x, scalars)
oracle: each(binary.add(x, scalars, as_scalar(1), [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalars: [{value: 1.2, dtype: FLOAT}, {value: 2.2, dtype: FLOAT}]
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2.2, 3.2, 4.2, 5.2, 6.2, 7.2], [9.2, 10.2, 11.2]]}
errata:
  scalars: The page has only FLOAT for real numbers, though a framework has each as a DOUBLE.
earlier:
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
