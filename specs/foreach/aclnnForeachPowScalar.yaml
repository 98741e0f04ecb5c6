format: 1
op: aclnnForeachPowScalar
extends: each_member
page: ops-nn/foreach/foreach_pow_scalar/docs/aclnnForeachPowScalar.md
header: aclnn_foreach_pow_scalar.h
products: [a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, INT32, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 2, -2, 3]}
  scalar:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT32]
    rank: [0, 8]
    strided: true
    values:
      # The page ends at 2^31 - 1. Large integer exponents only overflow.
      min: -3 if is_integer(dtype) else -limit
      max: 40 if is_integer(dtype) else limit
      points: [0, 1, -1, 2, 3, 0.5, 30]
      often: [2, 3, 0.5, -1]
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 else [FLOAT]"
  limit: 65504 if dtype == FLOAT16 else 2**31 - 2**23
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", x-rank, out-rank, scalar-one-element]
independent: elementwise
aten: _foreach_pow.Scalar(x, as_scalar(scalar))
oracle: each(power.power(x, as_scalar(scalar), [x.dtype], out, false))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2.297397, 3.737193, 5.278032, 6.898648, 8.585814], [10.33041, 12.12573, 13.96661]]}
earlier:
  "9.0": {params: {out: {strided: true}}}
