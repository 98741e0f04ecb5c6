format: 1
op: aclnnGroupedMatmulAddV2
extends: grouped_add
page: ops-transformer/gmm/grouped_matmul_add/docs/aclnnGroupedMatmulAddV2.md
header: aclnn_grouped_matmul_add_v2.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true}
  weight: {in: tensor, like: x, dtype: x.dtype}
  groupList: {in: tensor, dtypes: [INT64], rank: 1}
  yRef: {inout: tensor, dtypes: [FLOAT], rank: 3}
  transposeX: {in: bool}
  transposeWeight: {in: bool}
  groupType: {in: int64, choices: [2]}
  groupListType: {in: int64, choices: [0, 1]}
rules:
  weight-lies-plain:
    holds: not is_transposed(weight)
    says: weight is no transposed view
    witness: {x: "[8, 3]", weight: "[8, 5]", weight.strides: "[1, 8]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", x-format, weight-format, yRef-format, weight-same-dtype]
  561002: [same-depth, yRef-size]
independent: {weight: -1, yRef: -1}
kernel: grouped_add_kernel.added(arguments)
oracle: grouped_add.added(arguments)
example:  # with generated data in place of the constants
  args:
    x: {shape: [512, 256], dtype: BF16}
    weight: {shape: [512, 256], dtype: BF16}
    groupList: {shape: [2], dtype: INT64, data: [256, 512]}
    yRef: {shape: [2, 256, 256], dtype: FLOAT}
    transposeX: true
    transposeWeight: false
    groupType: 2
    groupListType: 0
  result: {}
faults:
  counts-read-as-cumulative: dispatch
earlier:
  "9.0":
    let: {most_columns: 2**31 - 17}
    products: [950]
  "8.5": {page: null}
