format: 1
op: aclnnCoalesceSparse
extends: aclnn
page: ops-math/conversion/coalesce_sparse/docs/aclnnCoalesceSparse.md
header: aclnn_coalesce_sparse.h
products: [a3, a2]
deterministic: false
lead: values
params:
  uniqueLen: {in: tensor, dtypes: [INT32, INT64], rank: 1, strided: true}
  uniqueIndices: {in: tensor, like: uniqueLen}
  indices: {in: tensor, like: uniqueLen, rank: 2}
  values: {in: tensor, dtypes: [INT32, FLOAT16, FLOAT], rank: [1, 8], strided: true, dims: [entries, columns...]}
  newIndicesOut: {out: tensor, like: indices, dtype: indices.dtype}
  newValuesOut: {out: tensor, like: values, dtype: values.dtype}
let:
  entries: values.shape[0]
rules:
  not-empty:
    holds: all(one.numel > 0 for one in [uniqueLen, uniqueIndices, indices, values, newIndicesOut, newValuesOut])
    says: no tensor is empty
  # The page relates no shapes. These hold under every reading of it.
  entries-agree:
    holds: indices.shape == [entries, entries] and uniqueIndices.shape == [entries] and newIndicesOut.shape == indices.shape
    says: the indices fit the values, whichever of their axes counts the entries
  room-for-every-entry: {holds: newValuesOut.shape == values.shape, says: newValuesOut has room for every entry}
  indices-alike:
    holds: same([uniqueLen.dtype, uniqueIndices.dtype, indices.dtype])
    says: the inputs that hold indices have one dtype
  flat-indices-fit:
    says: the flattened indices fit INT32
    untestable: they lie in device memory, and the call has no shape to flatten them by
errors:
  161001: ["*-null"]
  161002: ["*-dtype", values-rank-max, newValuesOut-rank-max, flat-indices-fit]
draw:
  count: size(1, 8)
  values: "[count] + shape(lead.rank - 1)"
  uniqueLen: "[1]"
  uniqueIndices: "[count]"
  indices: "[count, count]"
  uniqueIndices.dtype: dtype_of("uniqueLen")
  indices.dtype: dtype_of("uniqueLen")
  newIndicesOut: "[count, count]"
  newValuesOut: values.shape
undefined: the page does not say what uniqueIndices holds, nor which axis of indices counts the entries
unlaunched: any element of uniqueIndices may be an index out of range
errata:
  example: It gives uniqueIndices two axes and newIndicesOut one, against the table.
earlier:
  "9.2": {page: null}
  "9.0": {page: ops-math/conversion/coalesce_sparse/docs/aclnnCoalesceSparse.md}
  "8.5": {page: null}
