format: 1
op: aclnnScatterNd
extends: coordinates
page: ops-nn/index/scatter_nd/docs/aclnnScatterNd.md
header: aclnn_scatter_nd.h
products: [950, a3, a2]
params:
  data: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, BOOL], rank: [1, 8], strided: true}
  indices: {in: tensor, dtypes: [INT32, INT64], rank: [1, 8], strided: true}
  updates: {in: tensor, like: data, dtype: data.dtype, shape: slices}
  out: {out: tensor, like: data, dtype: data.dtype, shape: data.shape}
let: {self: data}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", data-rank, indices-rank, updates-rank, depth-within-rank, "*-shape"]
data: indexing.coordinates(data, indices)
independent: {"*": "range(depth - data.rank, 0)", indices: []}
kernel: indexing_kernel.update(data, indices, updates)
faults:
  nd-update-loses-last-rows: tail
  nd-update-loses-row-tail: buffer-budget
  nd-update-offset-in-16-bits: integer-width
  nd-update-third-stride-wrong: specialised-path
  nd-update-adds-duplicates: synchronisation
oracle: indexing.update(data, indices, updates)
example:
  args:
    data: {shape: [8], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    indices: {shape: [4, 1], dtype: INT32, data: [4, 3, 1, 7]}
    updates: {shape: [4], dtype: FLOAT, data: [9, 10, 11, 12]}
    out: {shape: [8], dtype: FLOAT}
  result: {out: [1, 11, 3, 10, 9, 6, 7, 12]}
earlier:
  "9.0": {deterministic: false}
  "8.5": {products: [a3, a2]}
