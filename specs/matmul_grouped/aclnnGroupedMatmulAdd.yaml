format: 1
op: aclnnGroupedMatmulAdd
extends: grouped_add
page: ops-transformer/gmm/grouped_matmul_add/docs/aclnnGroupedMatmulAdd.md
header: aclnn_grouped_matmul_add.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true}
  weight: {in: tensor, like: x, dtype: x.dtype}
  groupList: {in: tensor, dtypes: [INT64], rank: 1}
  yRef: {inout: tensor, dtypes: [FLOAT], rank: [2, 3]}
  transposeX: {in: bool}
  transposeWeight: {in: bool}
  groupType: {in: int64, choices: [2]}
let:
  groupListType: 0
rules:
  yRef-stacked:
    holds: yRef.rank != 2
    products: [950]
    says: yRef has an axis of groups
    witness: {yRef: "[g * m, n]"}
draw:
  yRef: "[g * m, n] if product != '950' and chance(0.4) else [g, m, n]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", x-format, weight-format, yRef-format, weight-same-dtype]
  561002: [same-depth, yRef-size]
independent: {weight: -1, yRef: -1}
kernel: grouped_add_kernel.added(arguments)
oracle: grouped_add.added(arguments)
example:  # with generated data in place of the constants
  args:
    x: {shape: [64, 32], dtype: FLOAT16}
    weight: {shape: [64, 32], dtype: FLOAT16}
    groupList: {shape: [2], dtype: INT64, data: [32, 64]}
    yRef: {shape: [64, 32], dtype: FLOAT}
    transposeX: true
    transposeWeight: false
    groupType: 2
  result: {}
errata:
  yRef: The table calls it an output, and the formula adds to it. Only the example gives the shape of two axes.
earlier:
  "9.0":
    let: {most_columns: 2**31 - 17}
  "8.5":
    products: [a3, a2]
    params:
      yRef: {rank: 2}
    rules:
      yRef-stacked: null
      yRef-axes: {witness: {x: "[8, 3]", weight: "[8, 5]", yRef: "[g * 5, 3]"}}
    draw: {yRef: "[g * m, n]"}
