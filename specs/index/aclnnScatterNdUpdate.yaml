format: 1
op: aclnnScatterNdUpdate
extends: aclnn
page: ops-nn/index/scatter_nd_update/docs/aclnnScatterNdUpdate.md
header: aclnn_scatter_nd_update.h
products: [950, a3, a2]
params:
  varRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT64, INT8, BOOL, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}
    rank: [1, 8]
    strided: true
  indices:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [2, 8]
    strided: true
    values: {index_below: "max(varRef.shape[:depth])"}
  updates:
    in: tensor
    like: varRef
    rank: [0, 8]
    dtype: varRef.dtype
    shape: indices.shape[:-1] + varRef.shape[depth:]
let:
  depth: indices.shape[-1]
  listed: >-
    [FLOAT, FLOAT16, BF16, INT64, INT8, BOOL]
    + ([FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8] if product == '950' else [])
rules:
  depth-in-range:
    holds: 1 <= depth <= min(varRef.rank, 7)
    says: the last axis of indices has 1 to 7 elements, and no more than varRef has axes
  places-to-name:
    holds: 0 not in varRef.shape[:depth]
    when: indices.numel > 0
    says: varRef has a position for the indices to name
  # The table gives each of its two rows either status.
  dtypes-as-listed:
    holds: varRef.dtype in listed and updates.dtype in listed and indices.dtype in [INT32, INT64]
    says: the tensors have dtypes that the page lists
  shapes-as-described:
    holds: >-
      1 <= varRef.rank <= 8 and indices.rank >= 2 and 1 <= depth <= min(varRef.rank, 7)
      and updates.shape == indices.shape[:-1] + varRef.shape[depth:]
    says: the tensors have the shapes that the page describes
errors:
  161001: ["*-null"]
  161002: [varRef-dtype, indices-dtype, updates-dtype, varRef-rank, indices-rank-min, depth-in-range,
    updates-shape]
  561103: [dtypes-as-listed, shapes-as-described]
dims:
  rows: prod(varRef.shape[:depth])
  columns: prod(varRef.shape[depth:])
  indices: prod(indices.shape[:-1])
draw:
  named: min(pick([1, 1, 2, between(1, 7)]), max(varRef.rank, 1))
  indices: >-
    [between(1, 3) for _ in range(pick([0, 0, 0, 1, 2]))] + [resized(prod(varRef.shape[:named])), named]
data: indexing.coordinates(varRef, indices)
independent: {varRef: "range(depth - varRef.rank, 0)", updates: "range(depth - varRef.rank, 0)"}
kernel: indexing_kernel.update(varRef, indices, updates)
faults:
  nd-update-loses-last-rows: tail
  nd-update-loses-row-tail: buffer-budget
  nd-update-offset-in-16-bits: integer-width
  nd-update-third-stride-wrong: specialised-path
  nd-update-adds-duplicates: synchronisation
oracle: indexing.update(varRef, indices, updates)
example:
  args:
    varRef: {shape: [2, 3, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    indices: {shape: [2, 2], dtype: INT64, data: [1, 0, 1, 2]}
    updates: {shape: [2, 2], dtype: FLOAT, data: [-1, -2, -3, -4]}
  result: {varRef: [1, 2, 3, 4, 5, 6, -1, -2, 9, 10, -3, -4]}
errata:
  example: Its indices are out of range, which the table forbids. This is a like call with others.
earlier:
  "9.0":
    let: {listed: '[FLOAT, FLOAT16, BF16, INT64, INT8, BOOL]'}
    rules:
      depth-in-range:
        holds: depth <= varRef.rank
        says: the last axis of indices has no more elements than varRef has axes
      shapes-as-described:
        holds: >-
          1 <= varRef.rank <= 8 and indices.rank >= 2 and depth <= varRef.rank
          and updates.shape == indices.shape[:-1] + varRef.shape[depth:]
      depth-usual: {holds: 1 <= depth <= 7, says: the last axis of indices has 1 to 7 elements}
    params: {varRef updates: {lacks: {950: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}}}
  "8.5":
    # The row on dtypes has only 161002. That on shapes has 561103, under the name of 161002.
    open: [dtypes-as-listed]
    products: [a3, a2]
