format: 1
op: aclnnForeachPowScalarList
extends: each_member
page: ops-nn/foreach/foreach_pow_scalar_list/docs/aclnnForeachPowScalarList.md
header: aclnn_foreach_pow_scalar_list.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, INT32, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 2, -2, 3]}
  scalars: {in: scalar_list, dtypes: [FLOAT, INT64], unclear: {950 a3 a2: [DOUBLE]}}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
rules:
  scalars-in-range:
    holds: all(abs(one.value) <= 2**31 - 1 for one in scalars)
    says: each exponent is at most 2^31 - 1 in size
    witness: {x.dtype: FLOAT, scalars: "[2**31] * count"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
compared: [scalars-unclear]
draw:
  scalars: >-
    [pick([2, 2, 3, 1, 0, -1, 7] if is_integer(dtype) else [2, 2, 3, 1, 0, 0.5, -0.5, -1, -2, 4.1, 7])
    for _ in range(count)]
  scalars.dtype: INT64 if is_integer(dtype) else FLOAT
independent: elementwise
aten: _foreach_pow.ScalarList(x, scalars)
oracle: each(power.power(x, scalars, [x.dtype], out, false))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalars: [{value: 1.2, dtype: FLOAT}, {value: 2.2, dtype: FLOAT}]
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2.297397, 3.737193, 5.278032, 6.898648, 8.585814], [72.31288, 97.00586, 125.6995]]}
errata:
  scalars: The page has only FLOAT for real numbers, though a framework has each as a DOUBLE.
earlier:
  "9.1": {products: [a3, a2]}
  "9.0": {params: {out: {strided: true}}}
