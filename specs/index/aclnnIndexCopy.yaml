format: 1
op: aclnnIndexCopy
extends: indexed_axis
page: ops-nn/index/scatter_update/docs/aclnnIndexCopy&aclnnInplaceIndexCopy.md
header: aclnn_index_copy.h
products: [950, a3, a2]
rename: {self: selfRef}
params:
  selfRef:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, UINT32, INT64, UINT64, BOOL, COMPLEX64,
      COMPLEX128]
    except: {a3 a2: [UINT32, UINT64]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 1], strided: true, values: {unique_over: [0]}}
  source: {in: tensor, like: selfRef, rank: [0, 8], dtype: selfRef.dtype}
  outRef:
    {out: tensor, like: selfRef, rank: [0, 8], strided: false, dtype: selfRef.dtype, shape: selfRef.shape}
rules:
  index-for-each-slice:
    holds: index.numel == (source.shape[dim] if source.rank > 0 else 1)
    when: source.rank in [0, selfRef.rank]
    says: index has an element for each slice of source along dim
  other-axes-agree:
    holds: removed(source.shape, dim) == removed(selfRef.shape, dim)
    when: source.rank == selfRef.rank > 0
    says: source has the shape of selfRef but for dim
  source-same-rank:
    holds: source.rank == selfRef.rank
    when: source.rank > 0 and selfRef.rank > 0
    says: source has as many axes as selfRef
  scalars-together:
    holds: (source.rank == 0) == (selfRef.rank == 0)
    says: source is without axes only if selfRef is
    witness: {selfRef: "[3]", index: "[1]", source: "[]"}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, index-dtype, "*-same-dtype", index-for-each-slice, other-axes-agree, index-rank-max,
    source-same-rank, outRef-shape, dim-in-range]
draw:
  index: "[] if selfRef.rank == 0 or chance(0.1) else [resized(places)]"
  source: replaced(selfRef.shape, dim, index.numel)
data: indexing.duplicates_agree(dim, index, source)
independent: {"*": "other_axes(selfRef, dim)", index: []}
aten: index_copy(selfRef, dim, index, source)
oracle: indexing.copy(selfRef, dim, index, source)
example:
  args:
    selfRef: {shape: [4, 2], dtype: INT32, data: [0, 0, 0, 0, 0, 0, 0, 0]}
    dim: 0
    index: {shape: [4], dtype: INT64, data: [3, 2, 1, 0]}
    source: {shape: [4, 2], dtype: INT32, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    outRef: {shape: [4, 2], dtype: INT32}
  result: {outRef: [7, 8, 5, 6, 3, 4, 1, 2]}
errata:
  selfRef.rank: The error table admits a 0-d selfRef, but the range for dim is then empty. That is open.
earlier:
  "8.5": {products: [a3, a2]}
