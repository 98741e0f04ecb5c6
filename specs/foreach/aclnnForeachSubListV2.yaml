format: 1
op: aclnnForeachSubListV2
extends: each_member
page: ops-nn/foreach/foreach_sub_list/docs/aclnnForeachSubListV2.md
header: aclnn_foreach_sub_list_v2.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT16, INT8, UINT8]
    except: {"950": [INT16, INT8, UINT8]}
    rank: [0, 8]
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  alpha: {in: scalar, dtypes: [FLOAT, FLOAT16, INT32, DOUBLE, INT64], values: null}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: "[INT32, INT64] if is_integer(dtype) else [FLOAT16 if dtype == FLOAT16 else FLOAT, DOUBLE]"
rules:
  alpha-one-element: null
  alpha-fits:
    holds: fits(alpha.value, dtype)
    says: the dtype of the lists can hold alpha, since the page does not say what else becomes of it
    witness: {x1.dtype: FLOAT16, alpha.dtype: DOUBLE, alpha: 1.0e+6}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", x2-shape, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  alpha: pick([1, 2, 3, 7, 0] if is_integer(dtype) else [0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
independent: elementwise
aten: _foreach_sub.List(x1, x2, alpha=alpha)
oracle: each(binary.subtract(x1, x2, alpha, [x1.dtype], out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [3, 5, 7, 4, 5, 9]}
      - {shape: [1, 3], dtype: FLOAT, data: [5, 4, 1]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    alpha: {value: 1.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1.8, 2.6, 3.4, -0.8, -1, 1.8], [-3.4, -5.6, -9.8]]}
earlier:
  "9.1": {params: {x1 x2 out: {lacks: {a3 a2: [INT16, INT8, UINT8]}}}}
  "9.0":
    # This page pairs no dtype with FLOAT16, though it lists FLOAT16 for alpha.
    let:
      scalar_dtypes: >-
        [INT32, INT64] if is_integer(dtype) else [FLOAT16] if dtype == FLOAT16 else [FLOAT, DOUBLE]
    products: [a3, a2]
