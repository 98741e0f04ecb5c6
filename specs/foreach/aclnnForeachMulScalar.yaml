format: 1
op: aclnnForeachMulScalar
extends: each_member
page: ops-nn/foreach/foreach_mul_scalar/docs/aclnnForeachMulScalar.md
header: aclnn_foreach_mul_scalar.h
products: [950, a3, a2]
params:
  x: {in: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: [0, 8], strided: true}
  scalar: {in: tensor, dtypes: [FLOAT, FLOAT16, INT32], rank: [0, 8], strided: true}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
let:
  scalar_dtypes: >-
    [INT32] if is_integer(dtype) else [FLOAT] if dtype != FLOAT16
    else [FLOAT16, FLOAT] if product == '950' else [FLOAT16]
rules:
  x-at-most-50: {holds: len(x) <= 50, products: [950], says: x has at most 50 members, witness: {count: 51}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", x-rank, out-rank, scalar-one-element]
independent: elementwise
aten: _foreach_mul.Scalar(x, as_scalar(scalar))
oracle: each(binary.multiply(x, as_scalar(scalar), [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1.2, 2.4, 3.6, 4.8, 6, 7.2], [8.4, 9.6, 10.8]]}
earlier:
  "9.0": {params: {out: {strided: true}}}
  "8.5":
    # The page pairs no dtypes on 950, so only the pairs of the other products are demanded.
    let: {scalar_dtypes: '[FLOAT] if dtype == BF16 else [dtype]'}
    rules: {x-at-most-50: null}
    products: [950, a2]
