format: 1
op: aclnnForeachPowScalarV2
extends: each_member
page: ops-nn/foreach/foreach_pow_scalar/docs/aclnnForeachPowScalarV2.md
header: aclnn_foreach_pow_scalar_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], values: {points: [0, 1, -1, 2, -2, 3]}}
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
  scalar-in-range:
    holds: abs(scalar.value) <= 2**31 - 1
    says: the exponent is at most 2^31 - 1 in size
    witness: {x.dtype: FLOAT, scalar: 2**31}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalar: pick([2, 2, 3, 1, 0, 0.5, -0.5, -1, -2, 4.1, 7])
independent: elementwise
aten: _foreach_pow.Scalar(x, scalar)
oracle: each(power.power(x, scalar, [x.dtype], out, false))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 1.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2.297397, 3.737193, 5.278032, 6.898648, 8.585814], [10.33041, 12.12573, 13.96661]]}
earlier:
  "9.0": {products: [a3, a2]}
