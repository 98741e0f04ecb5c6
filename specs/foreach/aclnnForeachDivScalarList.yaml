format: 1
op: aclnnForeachDivScalarList
extends: each_member
page: ops-nn/foreach/foreach_div_scalar_list/docs/aclnnForeachDivScalarList.md
header: aclnn_foreach_div_scalar_list.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  scalars: {in: scalar_list, dtypes: [FLOAT], unclear: {950 a3 a2: [DOUBLE]}}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
rules:
  x-at-most-50: {holds: len(x) <= 50, says: x has at most 50 members, witness: {count: 51}}
  scalars-suit-x: null
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank", x-not-empty, x-at-most-50, scalars-length, out-length]
compared: [scalars-unclear]
draw:
  scalars: "[pick([0.03, 0.5, 1, 2, 3, -2.5, 1.1, 7]) for _ in range(count)]"
independent: elementwise
aten: _foreach_div.ScalarList(x, scalars)
oracle: each(division.divide(x, scalars, [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalars: [{value: 1.2, dtype: FLOAT}, {value: 2.2, dtype: FLOAT}]
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[0.833333, 1.666667, 2.5, 3.333333, 4.166667, 5.0], [3.181818, 3.636364, 4.090909]]}
errata:
  scalars.dtypes: The page lists only FLOAT, though a framework has every real number as a DOUBLE.
earlier:
  "9.0": {params: {out: {strided: true}}}
  "8.5": {open: [x-not-empty]}
