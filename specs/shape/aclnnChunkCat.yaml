format: 1
op: aclnnChunkCat
extends: aclnn
page: ops-math/conversion/chunk_cat/docs/aclnnChunkCat.md
header: aclnn_chunk_cat.h
products: [950, a3, a2]
params:
  tensors: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true}
  dim: {in: int64, choices: [0]}
  numChunks: {in: int64}
  out:
    out: tensor
    like: tensors
    strided: false
    shape: "[numChunks, sum(ceil_div(t.shape[0], numChunks) * prod(t.shape[1:]) for t in tensors)]"
rules:
  one-dtype: {holds: same(member_dtypes(tensors)), says: the tensors have one dtype}
  tensors-given: {holds: len(tensors) > 0, says: the list is not empty}
  not-empty: {holds: all(t.numel > 0 for t in tensors), says: each tensor has elements to cut into chunks}
  numChunks-positive: {holds: numChunks > 0, says: numChunks is above 0}
  out-no-narrower:
    holds: item_size(out) >= item_size(tensors[0])
    says: out is no narrower than the tensors
errors:
  161001: ["*-null"]
  161002: [tensors-dtype, tensors-format, one-dtype, tensors-rank, dim-choice]
dims:
  members: len(tensors)
  chunks: numChunks
  columns: max(ceil_div(t.shape[0], numChunks) * prod(t.shape[1:]) for t in tensors)
draw:
  base: shape(lead.rank)
  numChunks: size() if chance(0.6) else pick([2, 2, 4, 8, base[0]])
  out.dtype: FLOAT if lead.dtype == FLOAT else pick([lead.dtype, lead.dtype, FLOAT, FLOAT, FLOAT16, BF16])
sample: shape.sample_chunked(base)
aten: _chunk_cat(tensors, dim, numChunks)
oracle: shape.chunk_cat(tensors, numChunks, out.dtype)
example:
  args:
    tensors:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    dim: 0
    numChunks: 2
    out: {shape: [2, 6], dtype: FLOAT}
  result: {out: [1, 2, 3, 7, 8, 9, 4, 5, 6, 0, 0, 0]}
errata:
  formula: >-
    The page gives out no shape, and does not say what fills a short chunk, which its example has. Both are
    PyTorch's, which fills with zeros.
earlier:
  "9.0": {products: [a3, a2]}
  "8.5": {page: null}
