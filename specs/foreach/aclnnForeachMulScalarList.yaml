format: 1
op: aclnnForeachMulScalarList
extends: each_member
page: ops-nn/foreach/foreach_mul_scalar_list/docs/aclnnForeachMulScalarList.md
header: aclnn_foreach_mul_scalar_list.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  scalars: {in: scalar_list, dtypes: [FLOAT, INT64, DOUBLE], unclear: {a3 a2: [DOUBLE]}}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
rules:
  x-at-most-50: {holds: len(x) <= 50, products: [950], says: x has at most 50 members, witness: {count: 51}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
compared: [scalars-unclear]
draw:
  scalars: >-
    [pick([1, 2, -3, 7, 0] if is_integer(dtype) else [0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
    for _ in range(count)]
  scalars.dtype: INT64 if is_integer(dtype) else pick([FLOAT, DOUBLE] if product == '950' else [FLOAT])
independent: elementwise
aten: _foreach_mul.ScalarList(x, scalars)
oracle: each(binary.multiply(x, scalars, [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [70, 80, 90]}
    scalars: [{value: 1.2, dtype: FLOAT}, {value: 2.2, dtype: FLOAT}]
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1.2, 2.4, 3.6, 4.8, 6, 7.2], [154, 176, 198]]}
errata:
  scalars: Only 950 is given DOUBLE, though a framework has every real number as one.
earlier:
  "9.0": {params: {out: {strided: true}}}
  "8.5":
    rules: {x-at-most-50: null}
    products: [950, a2]
