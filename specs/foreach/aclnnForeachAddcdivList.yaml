format: 1
op: aclnnForeachAddcdivList
extends: each_member
page: ops-nn/foreach/foreach_addcdiv_list/docs/aclnnForeachAddcdivList.md
header: aclnn_foreach_addcdiv_list.h
products: [950, a3, a2]
rename: {x: x1}
params:
  x1: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [0, 8], strided: true}
  x2: {in: tensor_list, like: x1, dtype: member_dtypes(x1)}
  x3: {in: tensor_list, like: x1, dtype: member_dtypes(x1), values: {points: [0, 1, -1]}}
  scalars: {in: tensor, like: x1, dtype: dtype}
  out: {out: tensor_list, like: x1, strided: false, dtype: member_dtypes(x1)}
rules:
  scalars-length: {holds: scalars.numel == len(x1), says: scalars has an element for each member of x1}
  scalars-suit-x: null
  scalars-fit: null
  x1-one-dtype: {witness: {count: 3, x1.dtype: "[FLOAT, FLOAT16, FLOAT]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", "*-member-null"]
  561002: [x2-shape, x3-shape, out-large-enough, "*-one-dtype", "*-rank", scalars-length]
draw:
  scalars: pick([[count], [count], [1, count], [count, 1] if count > 1 else []])
independent: {"*": elementwise, scalars: "[]"}
aten: {call: "_foreach_addcdiv.Tensor(x1, x2, x3, scalars)", when: scalars.rank == 1}
oracle: members.add_quotients([x1, x2, x3], scalars, out)
example:
  args:
    x1:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    x2:
      - {shape: [2, 3], dtype: FLOAT, data: [4, 3, 8, 9, 3, 5]}
      - {shape: [1, 3], dtype: FLOAT, data: [5, 6, 7]}
    x3:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalars: {shape: [1, 2], dtype: FLOAT, data: [1, 2]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[5, 3.5, 5.666667, 6.25, 5.6, 6.833333], [8.428571, 9.5, 10.55556]]}
errata:
  scalars: The formula gives it no index, but it has an element for each member, so each takes its own.
earlier:
  "9.1":
    open: [x1-member-null, x2-member-null, x3-member-null, out-member-null, scalars-length, scalars-rank-max]
    products: [a3, a2]
  "9.0": {params: {out: {strided: true}}}
