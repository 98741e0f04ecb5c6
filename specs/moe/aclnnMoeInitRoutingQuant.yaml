format: 1
op: aclnnMoeInitRoutingQuant
extends: moe_numbered_routing
page: ops-transformer/moe/moe_init_routing_quant/docs/aclnnMoeInitRoutingQuant.md
header: aclnn_moe_init_routing_quant.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true, values: {finite: true}}
  rowIdx:
    {in: tensor, dtypes: [INT32], rank: 2, strided: true, shape: expertIdx.shape,
     values: {index_below: slots, unique_over: "[0, 1]", duplicates: false}}
  expertIdx: {in: tensor, dtypes: [INT32], rank: 2, strided: true, values: {min: 0, max: 16777216}}
  activeNum: {in: int64}
  scale: {in: double}
  offset: {in: double}
  expandedXOut: {out: tensor, dtypes: [INT8], rank: 2, shape: expanded_shape}
  expandedRowIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  expandedExpertIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
errors:
  161002: ["*-dtype"]
  561002: [x-rank, rowIdx-rank, rowIdx-shape, active-not-negative, expandedXOut-shape, some-index-fits]
draw:
  scale: pick([1, 8, real(3, 40), real(3, 40)])
  offset: pick([0, 1, real(-20, 20)])
data: moe_dispatch.numbered_slots(expertIdx, false)
oracle: moe_quantised_dispatch.init_numbered(x, rowIdx, expertIdx, scale, offset, expandedXOut)
kernel: moe_quantised_dispatch_kernel.init_numbered(x, rowIdx, expertIdx, scale, offset, expandedXOut)
faults:
  codes-truncated: precision
  codes-not-saturated: special-values
example:
  args:
    x: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    rowIdx: {shape: [3, 2], dtype: INT32, data: [0, 3, 1, 4, 2, 5]}
    expertIdx: {shape: [3, 2], dtype: INT32, data: [1, 2, 0, 1, 0, 2]}
    activeNum: 3
    scale: 1
    offset: 1
    expandedXOut: {shape: [6, 4], dtype: INT8}
    expandedRowIdxOut: {shape: [6], dtype: INT32}
    expandedExpertIdxOut: {shape: [6], dtype: INT32}
  result: {expandedRowIdxOut: [2, 0, 1, 4, 3, 5], expandedExpertIdxOut: [0, 0, 1, 1, 2, 2]}
errata:
  rowIdx: The words have it rise along axis 1. The example and the formula's remainder number it down the columns.
  expandedRowIdxOut: The page does not call its sort stable. It must be, or what is cut off would be left to chance.
  expandedXOut: >-
    The page has no formula for a code. The scale may multiply, as in V2, or divide, as its usual value asks.
earlier:
  "8.5": {products: [a2]}
