format: 1
op: aclnnForeachLerpList
extends: each_member
page: ops-nn/foreach/foreach_lerp_list/docs/aclnnForeachLerpList.md
header: aclnn_foreach_lerp_list.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  weight: {in: tensor_list, like: x1, dtype: member_dtypes(x1), values: {points: [0, 0.5, 1]}}
  out: {out: tensor_list, like: x1, dtype: member_dtypes(x1)}
rules:
  members-not-empty: {holds: all(one.numel > 0 for one in x1), says: no member is empty}
  x1-one-dtype: {witness: {count: 3, x1.dtype: "[FLOAT, FLOAT16, FLOAT]"}}
  weight-one-dtype: {holds: same(member_dtypes(weight)), says: the members of weight have one dtype}
  weight-same-dtype:
    holds: all(mine.dtype == theirs.dtype for mine, theirs in zip(weight, x1))
    says: each member of weight has the dtype of x1's
  weight-length: {holds: len(weight) == len(x1), says: weight has as many members as x1}
  weight-shape:
    holds: all(mine.shape == theirs.shape for mine, theirs in zip(weight, x1))
    says: each member of weight has the shape of x1's
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype"]
  561002: [x2-shape, weight-shape, out-large-enough, "*-one-dtype", "*-rank"]
draw:
  x1: shuffled([aimed, *[pick([[], [1], [7], [33], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
  weight: member_shapes(x1)
independent: elementwise
aten: _foreach_lerp.List(x1, x2, weight)
oracle: each(binary.lerp(x1, x2, weight, out))
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    weight:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2, 3, 4, 5, 6], [7, 8, 9]]}
earlier:
  "9.1": {params: {out: {strided: false}}}
  "9.0":
    products: [a3, a2]
    params: {out: {strided: true}}
