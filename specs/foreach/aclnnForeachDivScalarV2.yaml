format: 1
op: aclnnForeachDivScalarV2
extends: each_member
page: ops-nn/foreach/foreach_div_scalar/docs/aclnnForeachDivScalarV2.md
header: aclnn_foreach_div_scalar_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  scalar: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE], values: null}
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[FLOAT16 if dtype == FLOAT16 else FLOAT, DOUBLE]"
rules:
  scalar-one-element: null
  scalar-fits:
    holds: fits(scalar.value, dtype)
    says: the dtype of the lists can hold scalar, since the page does not say what else becomes of it
    witness: {x.dtype: FLOAT16, scalar.dtype: DOUBLE, scalar: 1.0e+6}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalar: pick([0.03, 0.5, 1, 2, 3, -2.5, 1.1, 7])
independent: elementwise
aten: _foreach_div.Scalar(x, scalar)
oracle: each(division.divide(x, scalar, [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 1.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[0.8333333, 1.666667, 2.5, 3.333333, 4.166667, 5], [5.833333, 6.666667, 7.5]]}
earlier:
  "9.1": {params: {x out: {strided: false}}}
  "9.0": {products: [a3, a2]}
  "8.5": {open: [x-one-dtype, out-one-dtype, x-rank-max, out-rank-max]}
