format: 1
op: aclnnForeachMaximumScalarV2
extends: each_member
page: ops-nn/foreach/foreach_maximum_scalar/docs/aclnnForeachMaximumScalarV2.md
header: aclnn_foreach_maximum_scalar_v2.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32]
    rank: [0, 8]
    values: {points: "[scalar.value]"}
  scalar: {in: scalar, dtypes: [FLOAT, FLOAT16, INT32, DOUBLE, INT64], values: null}
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[INT32, INT64] if is_integer(dtype) else [FLOAT16 if dtype == FLOAT16 else FLOAT, DOUBLE]"
rules:
  scalar-one-element: null
  scalar-fits:
    holds: fits(scalar.value, dtype)
    says: the dtype of the lists can hold scalar
    witness: {x.dtype: FLOAT16, scalar.dtype: DOUBLE, scalar: 1.0e+6}
errors:
  161001: [x-null, out-null]
  161002: ["*-dtype", out-same-dtype, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalar: pick([0, 1, -3, 7, 2**24 + 1] if is_integer(dtype) else [0, 0, 0.1, 1, -1, 0.5, -2.5, 7])
independent: elementwise
aten: _foreach_maximum.Scalar(x, scalar)
oracle: each(logic.clamp(x, scalar, null, x.dtype, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 5.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[5.2, 5.2, 5.2, 5.2, 5.2, 6], [7, 8, 9]]}
earlier:
  "9.0": {products: [a3, a2]}
