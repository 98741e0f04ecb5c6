format: 1
op: aclnnSearchSorted
extends: sorted_lines
page: ops-math/math/search_sorted/docs/aclnnSearchSorted.md
header: aclnn_searchsorted.h
products: [950, a3, a2, 910]
params:
  sortedSequence:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, UINT8, INT16, INT32, INT64]
    rank: [0, 8]
    strided: true
  self: {in: tensor, like: sortedSequence, dims: [queries...]}
  outInt32: {in: bool}
  right: {in: bool}
  sorter: {in: tensor, optional: true, dtypes: [INT64], strided: true, shape: sortedSequence.shape}
  out:
    out: tensor
    dtypes: [INT32, INT64]
    strided: true
    dtype: INT32 if outInt32 else INT64
    shape: self.shape
let:
  readings: "[promote(sortedSequence, self)] if promote(sortedSequence, self) else []"
rules:
  has-lines:
    holds: sortedSequence.rank > 0
    says: sortedSequence has a last axis to search
    witness: {sortedSequence: "[]"}
  lines-agree:
    holds: self.shape[:-1] == sortedSequence.shape[:-1]
    when: sortedSequence.rank > 1
    says: self has the axes of sortedSequence but for the last
  promotable: {untestable: every two of the listed dtypes have one, holds: null}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, promotable, "*-shape", lines-agree]
draw:
  sortedSequence: shape(1 if 1 < lead.rank < 8 and chance(0.2) else max(lead.rank, 1))
  self: >-
    sortedSequence.shape[:-1] + [size()] if sortedSequence.rank > 1
    else [between(1, 2) for _ in range(pick([0, 0, 0, 1, 6]))] + shape(pick([0, 1, 1, 2]))
independent:
  - {"*": "range(-sortedSequence.rank, -1)"}
  - {self: -1, out: -1}
aten: searchsorted.Tensor(sortedSequence, self, right=right, sorter=sorter)
oracle: search.insertion_points(sortedSequence, self, right, sorter, readings)
example:
  args:
    sortedSequence:
      shape: [4, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 3, 6, 8, 10, 11, 14, 16]}
    outInt32: false
    right: false
    sorter: {shape: [4, 4], dtype: INT64, data: [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3]}
    out: {shape: [4, 2], dtype: INT64}
  result: {out: [0, 2, 1, 3, 1, 2, 1, 3]}
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
