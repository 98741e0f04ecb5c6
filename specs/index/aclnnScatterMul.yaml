format: 1
op: aclnnScatterMul
extends: scattered_rows
page: ops-nn/index/scatter_mul/docs/aclnnScatterMul.md
header: aclnn_scatter_mul.h
products: [950]
deterministic: false
deterministic_on_request: true
params:
  varRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, INT32, INT8, UINT8]
    rank: [1, 8]
    strided: true
    values: {multiplied: meeting}
  indices: {in: tensor, dtypes: [INT32, INT64], rank: [1, 8], strided: true}
  updates: {in: tensor, like: varRef, dtype: varRef.dtype, shape: slices, values: {multiplied: meeting}}
  useLocking: {in: bool}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", updates-same-dtype]
  561002: [updates-shape]
independent: {"*": "range(1 - varRef.rank, 0)", indices: []}
aten: {call: "scatter_reduce_.two(varRef, 0, indices, updates, 'prod')", when: updates.rank == 1}
oracle: scatter.into_rows(varRef, indices, updates, 'prod')
example:
  args:
    varRef: {shape: [3, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    indices: {shape: [2], dtype: INT32, data: [0, 2]}
    updates: {shape: [2, 2], dtype: FLOAT, data: [10, 20, 30, 40]}
    useLocking: false
  result: {varRef: [10, 40, 3, 4, 150, 240]}
earlier:
  "9.1":
    errors: {561002: null, 161002: [updates-shape]}
    deterministic_on_request: false
  "9.0": {page: null}
