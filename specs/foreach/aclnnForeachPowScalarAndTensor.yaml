format: 1
op: aclnnForeachPowScalarAndTensor
extends: each_member
page: ops-nn/foreach/foreach_pow_scalar_and_tensor/docs/aclnnForeachPowScalarAndTensor.md
header: aclnn_foreach_pow_scalar_and_tensor.h
products: [950, a3, a2]
lead: x
params:
  scalar: {in: scalar, dtypes: [FLOAT, DOUBLE, INT64], values: null}
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32]
    rank: [0, 8]
    strided: true
    values:
      # The page ends at 2^31 - 1. Large integer exponents only overflow.
      min: -3 if is_integer(dtype) else -limit
      max: 40 if is_integer(dtype) else limit
      points: [0, 1, -1, 2, 3, 0.5, 30]
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
let:
  scalar_dtypes: "[INT64] if is_integer(dtype) else [FLOAT, DOUBLE]"
  limit: 65504 if dtype == FLOAT16 else 2**31 - 2**23
rules:
  scalar-one-element: null
  scalar-fits:
    holds: fits(scalar.value, dtype)
    says: the dtype of the lists can hold scalar, since the page does not say what else becomes of it
    witness: {x.dtype: FLOAT16, scalar.dtype: DOUBLE, scalar: 1.0e+6}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
draw:
  scalar: >-
    pick([2, 2, 3, 10, 1, 0, -1, -2] if is_integer(dtype) else [0.9, 0.999, 2, 10, 0.5, 1.2, 1, 0, -1, -2,
    10000])
independent: elementwise
aten: _foreach_pow.ScalarAndTensor(scalar, x)
oracle: each(power.power(scalar, x, [x.dtype], out, false))
example:
  args:
    scalar: {value: 1.2, dtype: FLOAT}
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1.2, 1.44, 1.728, 2.0736, 2.48832, 2.985984], [3.583181, 4.299817, 5.15978]]}
earlier:
  "9.1": {products: [a3, a2]}
  "9.0": {params: {out: {strided: true}}}
