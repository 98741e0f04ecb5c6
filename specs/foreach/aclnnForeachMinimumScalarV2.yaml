format: 1
op: aclnnForeachMinimumScalarV2
extends: each_member
page: ops-nn/foreach/foreach_minimum_scalar/docs/aclnnForeachMinimumScalarV2.md
header: aclnn_foreach_minimum_scalar_v2.h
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
  members-not-empty: {holds: all(one.numel > 0 for one in x), says: no member is empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-large-enough, "*-one-dtype", "*-rank"]
compared: [members-not-empty]
draw:
  scalar: pick([0, 1, -3, 7, 2**24 + 1] if is_integer(dtype) else [0, 0, 0.1, 1, -1, 0.5, -2.5, 7])
  x: shuffled([aimed, *[pick([[], [1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
independent: elementwise
aten: _foreach_minimum.Scalar(x, scalar)
oracle: each(logic.clamp(x, null, scalar, x.dtype, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 5.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2, 3, 4, 5, 5.2], [5.2, 5.2, 5.2]]}
errata:
  x: It allows an empty list where its siblings allow an empty member, so neither is demanded.
earlier:
  "9.0": {products: [a3, a2]}
