format: 1
op: aclnnForeachAddScalar
extends: each_member
page: ops-nn/foreach/foreach_add_scalar/docs/aclnnForeachAddScalar.md
header: aclnn_foreach_add_scalar.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT16, INT8, UINT8]
    except: {"950": [INT16, INT8, UINT8]}
    rank: [0, 8]
    strided: true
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
  561002: [out-large-enough, x-one-dtype, out-one-dtype, x-rank, out-rank, scalar-one-element]
independent: elementwise
aten: _foreach_add.Scalar(x, as_scalar(scalar))
oracle: each(binary.add(x, as_scalar(scalar), as_scalar(1), [x.dtype], out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {shape: [1], dtype: FLOAT, data: [1.2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2.2, 3.2, 4.2, 5.2, 6.2, 7.2], [8.2, 9.2, 10.2]]}
earlier:
  "9.1": {params: {x out: {lacks: {a3 a2: [INT16, INT8, UINT8]}}}}
  "9.0": {params: {out: {strided: true}}}
  "8.5":
    let:
      scalar_dtypes: >-
        [INT32] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 and product != '950' else [FLOAT]
