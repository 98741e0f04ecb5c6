format: 1
op: aclnnForeachSubScalarV2
extends: each_member
page: ops-nn/foreach/foreach_sub_scalar/docs/aclnnForeachSubScalarV2.md
header: aclnn_foreach_sub_scalar_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16, INT32], rank: [0, 8]}
  scalar: {in: scalar, dtypes: [FLOAT, FLOAT16, INT32, INT64, DOUBLE], values: null}
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[INT32, INT64] if is_integer(dtype) else [FLOAT16 if dtype == FLOAT16 else FLOAT, DOUBLE]"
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
  scalar: pick([1, 2, -3, 7, 0] if is_integer(dtype) else [0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
independent: elementwise
aten: _foreach_sub.Scalar(x, scalar)
oracle: each(binary.subtract(x, scalar, as_scalar(1), [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 1.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[-0.2, 0.8, 1.8, 2.8, 3.8, 4.8], [5.8, 6.8, 7.8]]}
earlier:
  "9.0": {products: [a3, a2]}
