format: 1
op: aclnnForeachDivScalar
extends: each_member
page: ops-nn/foreach/foreach_div_scalar/docs/aclnnForeachDivScalar.md
header: aclnn_foreach_div_scalar.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [BF16, FLOAT16, FLOAT], rank: [0, 8], strided: true}
  scalar: {in: tensor, dtypes: [FLOAT16, FLOAT], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[FLOAT16] if dtype == FLOAT16 else [FLOAT]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", x-rank, out-rank, scalar-one-element]
independent: elementwise
aten: _foreach_div.Scalar(x, as_scalar(scalar))
oracle: each(division.divide(x, as_scalar(scalar), [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[0.8333333, 1.666667, 2.5, 3.333333, 4.166667, 5], [5.833333, 6.666667, 7.5]]}
earlier:
  "9.1": {params: {out: {strided: false}}}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
