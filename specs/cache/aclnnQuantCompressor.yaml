format: 1
op: aclnnQuantCompressor
extends: compressor
page: ops-transformer/attention/quant_compressor/docs/aclnnQuantCompressor.md
header: aclnn_quant_compressor.h
products: [950]
params:
  x: {in: tensor, dtypes: [HIFLOAT8], rank: [2, 3]}
  wkv: {in: tensor, like: x, rank: 2, bulky: true}
  wgate: {in: tensor, like: wkv, shape: wkv.shape, bulky: true}
  stateCacheRef: {inout: tensor, dtypes: [FLOAT], rank: 3, strided: true}
  ape: {in: tensor, dtypes: [FLOAT], rank: 2, shape: "[cmpRatio, channels]"}
  xDescaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[1]", values: {finite: true}}
  wkvDescaleOptional: &scales
    {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[channels]", values: {finite: true}}
  wgateDescaleOptional: *scales
  stateBlockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: [1, 2]}
  cuSeqlensOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedOptional: &each {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  startPosOptional: *each
  quantMode: {in: int64, choices: [1]}
  cmpRatio: {in: int64}
  coff: {in: int64, choices: [1, 2]}
  cacheMode: {in: int64, choices: [1, 2]}
  stateCacheStrideDim0: {in: int64}
  cmpKvOut: {out: tensor, dtypes: [BF16], rank: [2, 3], shape: "group_axes + [head]"}
let:
  descales: "[xDescaleOptional, wkvDescaleOptional, wgateDescaleOptional]"
rules:
  descales-given: {holds: all(one is not null for one in descales), says: quantMode 1 has all three scales}
  table-not-empty:
    holds: table.numel > 0
    says: the table is not empty, which its row demands and the constraints do not
    witness: {sequences: 0}
  runtime-works: {says: the runtime serves the call, untestable: no argument makes it fail}
errors:
  161001: ["*-null"]
  # The rows speak of the inputs' dtypes and shapes alone. A missing scale may be a null pointer or a wrong mode.
  161002:
    [x-dtype, "w*-dtype", stateCacheRef-dtype, ape-dtype, "*Optional-dtype", x-rank, "w*-rank", stateCacheRef-rank, ape-rank,
     "*Optional-rank", wgate-shape, ape-shape, "*Optional-shape", head-size, hidden-size, weights-fit, cache-fits,
     block-size, table-fits-batch]
  361001: [runtime-works]
  561002: [ring-holds-call]
interchangeable: [161002, 561002]
draw:
  xDescaleOptional: "[1]"
  wkvDescaleOptional: "[channels]"
  wgateDescaleOptional: "[channels]"
data: compressor_call.consistent(operands, stateCacheRef, table, cacheMode, descales)
oracle: compressor.compressed(operands, stateCacheRef, ape, table, cacheMode, null, descales)
kernel: compressor_kernel.compressed(operands, stateCacheRef, ape, table, cacheMode, null, descales)
faults:
  gate-takes-value-scale: dispatch
errata:
  example: The page's call names the block 1 of a cache that has only the block 0.
  overlap: As for aclnnCompressor, a group is paired with the one before it, and a ring holds position p in row p % block_size.
  score_state: This page caches it without Ape, and aclnnCompressor's with it. Either passes.
earlier:
  "9.1": {page: null}
