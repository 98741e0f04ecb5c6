format: 1
op: aclnnInplaceScatterUpdate
extends: aclnn
page: ops-nn/index/scatter/docs/aclnnInplaceScatterUpdate.md
header: aclnn_scatter_update.h
products: [950, a3, a2, 910]
params:
  data:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except: {a3 a2 910: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8], "910": [UINT8, BF16]}
    rank: [2, 8]
    strided: true
  indices:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [0, 2]
    strided: true
    values: {index_below: "data.shape[axis] - updates.shape[axis] + 1"}
  updates: {in: tensor, like: data, dtype: data.dtype}
  axis: {in: int64}
let:
  along: wrapped(axis, data.rank)
left_out:
  pairs:
    when: indices.rank == 2 and indices.shape[1] == 2 and indices.numel > 0
    says: indices of two columns, whose meaning the page does not give
rules:
  updates-same-rank: {holds: updates.rank == data.rank, says: updates has as many axes as data}
  one-batch-for-0d:
    holds: updates.shape[0] == 1
    when: indices.rank == 0
    says: for 0-d indices, the first axis of updates is 1
    witness: {data: "[2, 3, 4]", updates: "[2, 1, 4]", axis: 1, indices: "[]"}
  not-empty: {holds: "min(data.numel, indices.numel, updates.numel) > 0", says: no tensor is empty}
  axis-in-range: {holds: 0 < abs(axis) < data.rank, says: "axis lies in (-rank, rank), and is not 0"}
  index-for-each-batch:
    holds: indices.shape[0] == updates.shape[0]
    when: indices.rank > 0
    says: indices and updates have the same first axis
  two-columns: {holds: "indices.shape[1] == 2", when: indices.rank == 2, says: 2-D indices have two columns}
  updates-within-data:
    holds: >-
      all(n <= most if place in [0, along] else n == most
          for place, n, most in zip(range(data.rank), updates.shape, data.shape))
    says: updates is no larger than data along the first axis and axis, and has its other sizes
  indices-fit-on-chip:
    holds: indices.numel * item_size(indices) + 224 <= 192 * 1024
    says: indices and 224 bytes fit the unified buffer, whose size the page leaves out and is taken as 192 KiB
    witness: {data: "[49152, 2]", updates: "[49152, 1]", axis: 1, indices: "[49152]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", updates-same-dtype, updates-same-rank, indices-rank-max, one-batch-for-0d, not-empty]
compared: [indices-fit-on-chip]
dims:
  batch: updates.shape[0]
  heads: prod(data.shape[1:along])
  rows: data.shape[axis]
  run: updates.shape[axis]
  columns: prod(data.shape[along + 1:])
draw:
  axis: pick([1, -1]) * between(1, data.rank - 1) if chance(0.6) else -min(2, data.rank - 1)
  batches: data.shape[0] if chance(0.75) else between(1, data.shape[0])
  length: pick([1, 1, between(1, data.shape[axis]), between(1, data.shape[axis])])
  updates: replaced(replaced(data.shape, 0, batches), axis, length)
  indices: "[] if batches == 1 and chance(0.4) else [batches]"
independent:
  - {"*": "[place for place in range(1, data.rank) if place != along]", indices: []}
kernel: scatter_runs_kernel.into_batches(data, indices, updates, along)
faults:
  runs-share-first-offset: specialised-path
  run-offset-in-8-bits: integer-width
  last-runs-lost: tail
  run-loses-its-tail: buffer-budget
oracle: scatter_runs.into_batches(data, indices, updates, along)
example:
  args:
    data: {shape: [1, 1, 2, 8], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]}
    indices: {shape: [1], dtype: INT64, data: [1]}
    updates: {shape: [1, 1, 1, 8], dtype: FLOAT, data: [3, 3, 3, 3, 3, 3, 3, 3]}
    axis: -2
  result: {data: [1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 3, 3, 3, 3]}
errata:
  data.dtypes: A note gives the 8-bit floats to 950 alone.
  data: The header wants four axes and lists fewer dtypes. The page is followed.
earlier:
  "8.5": {products: [a3, a2], params: {data updates: {lacks: {a3 a2: [UINT8]}}}}
