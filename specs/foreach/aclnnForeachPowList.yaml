format: 1
op: aclnnForeachPowList
extends: each_member
page: ops-nn/foreach/foreach_pow_list/docs/aclnnForeachPowList.md
header: aclnn_foreach_pow_list.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, INT32, BF16]
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 2, -2, 3]}
  x2:
    in: tensor_list
    like: x1
    dtype: member_dtypes(x1)
    values:
      # The page ends at 2^31 - 1. Large integer exponents only overflow.
      min: -3 if is_integer(dtype) else -limit
      max: 40 if is_integer(dtype) else limit
      points: [0, 1, -1, 2, 3, 0.5, 30]
  out: {out: tensor_list, like: x1, strided: false, dtype: member_dtypes(x1)}
let:
  limit: 65504 if dtype == FLOAT16 else 2**31 - 2**23
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, out-large-enough, "*-one-dtype", "*-rank"]
independent: elementwise
aten: _foreach_pow.List(x1, x2)
oracle: each(power.power(x1, x2, [x1.dtype], out, false))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [6, 5, 4, 3, 2, 1]}
      - {shape: [1, 3], dtype: FLOAT, data: [9, 8, 7]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 32, 81, 64, 25, 6], [4.035361e+07, 1.677722e+07, 4782969]]}
earlier:
  "9.1": {products: [a3, a2]}
  "9.0": {params: {out: {strided: true}}}
