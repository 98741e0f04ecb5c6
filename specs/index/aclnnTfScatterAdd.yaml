format: 1
op: aclnnTfScatterAdd
extends: scattered_rows
page: ops-nn/index/tf_scatter_add/docs/aclnnTfScatterAdd.md
header: aclnn_tf_scatter_add.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  varRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT8, UINT8]
    rank: [1, 8]
    strided: true
    values: {summed: meeting}
  indices:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [1, 8]
    strided: true
    values: {index_below: "max(varRef.shape[:depth])", unique_over: range(indices.rank) if by_rows else null}
  updates: {in: tensor, like: varRef, dtype: varRef.dtype, values: {summed: meeting}}
let:
  by_rows: updates.shape == slices
  depth: 1 if by_rows else indices.shape[-1]
rules:
  places-to-name:
    holds: varRef.numel > 0
    when: indices.numel > 0
    says: varRef is not empty unless indices is
  updates-fit:
    holds: by_rows or (depth <= varRef.rank and updates.shape == indices.shape[:-1] + varRef.shape[depth:])
    says: updates has a slice of varRef for each index, or for each row of coordinates
  some-coordinate:
    holds: depth > 0
    says: a row of coordinates is not empty
    witness: {indices: "[2, 0]", updates: "[2] + varRef.shape"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", updates-same-dtype, places-to-name, updates-fit]
draw:
  named: min(pick([1, 2, 2, 3, between(1, 8)]), varRef.rank) if chance(0.45) else 0
  indices: >-
    outer[:6] + [resized(prod(varRef.shape[:named])), named] if named else outer + [resized(varRef.shape[0])]
  updates: indices.shape[:-1] + varRef.shape[named:] if named else slices
data: indexing.rows_or_coordinates(varRef, indices, by_rows)
independent: {"*": "range(depth - varRef.rank, 0)", indices: []}
aten: {call: "index_put_(varRef, [indices], updates, true)", when: by_rows}
oracle: indexing.add_slices(varRef, indices, updates, by_rows)
example:
  args:
    varRef: {shape: [3, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    indices: {shape: [2], dtype: INT64, data: [0, 2]}
    updates: {shape: [2, 2], dtype: FLOAT, data: [10, 20, 30, 40]}
  result: {varRef: [11, 22, 3, 4, 35, 46]}
errata:
  deterministic_on_request: The page promises it in other words than the usual ones.
  example: Its shapes are larger than its data. These are the shapes that the data fills.
earlier:
  "9.0": {products: [a3, a2]}
