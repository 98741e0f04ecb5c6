format: 1
op: aclnnForeachAddListV2
extends: each_member
page: ops-nn/foreach/foreach_add_list/docs/aclnnForeachAddListV2.md
header: aclnn_foreach_add_list_v2.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT16, INT8, UINT8]
    rank: [0, 8]
    strided: true
    unclear: {"950": [INT16, INT8, UINT8]}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  alpha: {in: scalar, dtypes: [FLOAT, FLOAT16, INT32, DOUBLE, INT64], values: null}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
let:
  scalar_dtypes: >-
    [INT32, INT64] if is_integer(dtype) else [FLOAT, DOUBLE] if dtype != FLOAT16
    else [FLOAT16, FLOAT, DOUBLE] if product == '950' else [FLOAT16, DOUBLE]
rules:
  alpha-one-element: null
  alpha-fits:
    holds: fits(alpha.value, dtype)
    says: the dtype of the lists can hold alpha, since the page does not say what else becomes of it
    witness: {x1.dtype: FLOAT16, alpha.dtype: DOUBLE, alpha: 1.0e+6}
  x1-at-most-50: {holds: len(x) <= 50, products: [950], says: x1 has at most 50 members, witness: {count: 51}}
  members-not-empty: {holds: all(one.numel > 0 for one in x1), says: no member is empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", x2-shape, out-large-enough, "*-one-dtype", "*-rank"]
compared: ["*-unclear"]
draw:
  alpha: pick([1, 2, 3, 7, 0] if is_integer(dtype) else [0.999, 0.001, 1.5, -2.5, 1.1, 7, 1, 0])
  x1: shuffled([aimed, *[pick([[], [1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
independent: elementwise
aten: _foreach_add.List(x1, x2, alpha=alpha)
oracle: each(binary.add(x1, x2, alpha, [x1.dtype], out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    alpha: {value: 1.2, dtype: FLOAT}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[2.2, 4.4, 6.6, 8.8, 11, 13.2], [15.4, 17.6, 19.8]]}
errata:
  x1: The table has the narrow integers, but the note on 950 gives them no dtype of alpha.
earlier:
  "9.1": {params: {x1 x2 out: {lacks: {a3 a2: [INT16, INT8, UINT8]}, strided: false}}}
  "9.0": {products: [a3, a2]}
