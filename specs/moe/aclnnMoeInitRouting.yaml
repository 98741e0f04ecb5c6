format: 1
op: aclnnMoeInitRouting
extends: moe_numbered_routing
page: ops-transformer/moe/moe_init_routing/docs/aclnnMoeInitRouting.md
header: aclnn_moe_init_routing.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  rowIdx:
    {in: tensor, dtypes: [INT32], rank: 2, strided: true, shape: expertIdx.shape,
     values: {index_below: slots, unique_over: "[0, 1]", duplicates: false}}
  expertIdx: {in: tensor, dtypes: [INT32], rank: 2, strided: true, values: {min: -16777215, max: 16777216}}
  activeNum: {in: int64}
  expandedXOut: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: expanded_shape}
  expandedRowIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  expandedExpertIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
errors:
  161002: ["*-dtype"]
  561002: [x-rank, rowIdx-rank, rowIdx-shape, active-not-negative, expandedXOut-shape, some-index-fits]
data: moe_dispatch.numbered_slots(expertIdx, true)
oracle: moe_dispatch.init_numbered(x, rowIdx, expertIdx, expandedXOut)
kernel: moe_dispatch_kernel.init_numbered(x, rowIdx, expertIdx, expandedXOut)
example:
  args:
    x: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    rowIdx: {shape: [3, 2], dtype: INT32, data: [0, 3, 1, 4, 2, 5]}
    expertIdx: {shape: [3, 2], dtype: INT32, data: [1, 2, 0, 1, 0, 2]}
    activeNum: 3
    expandedXOut: {shape: [6, 4], dtype: FLOAT}
    expandedRowIdxOut: {shape: [6], dtype: INT32}
    expandedExpertIdxOut: {shape: [6], dtype: INT32}
  result: {expandedRowIdxOut: [2, 0, 1, 4, 3, 5], expandedExpertIdxOut: [0, 0, 1, 1, 2, 2]}
errata:
  rowIdx: The words have it rise along axis 1. The example and the formula's remainder number it down the columns.
  expandedRowIdxOut: The page does not call its sort stable. It must be, or what is cut off would be left to chance.
