format: 1
op: aclnnForeachMaximumScalar
extends: each_member
page: ops-nn/foreach/foreach_maximum_scalar/docs/aclnnForeachMaximumScalar.md
header: aclnn_foreach_maximum_scalar.h
products: [a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  scalar: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 else [FLOAT]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", x-rank, out-rank, scalar-one-element]
independent: elementwise
aten: _foreach_maximum.Scalar(x, as_scalar(scalar))
oracle: each(logic.clamp(x, as_scalar(scalar), null, x.dtype, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1.2, 2, 3, 4, 5, 6], [7, 8, 9]]}
earlier:
  "9.0": {params: {out: {strided: true}}}
