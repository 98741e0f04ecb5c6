format: 1
op: aclnnCompressor
extends: compressor
page: ops-transformer/attention/compressor/docs/aclnnCompressor.md
header: aclnn_compressor.h
products: [950, a3]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3]}
  wkv: {in: tensor, like: x, rank: 2, dtype: x.dtype, bulky: true}
  wgate: {in: tensor, like: wkv, dtype: x.dtype, shape: wkv.shape, bulky: true}
  stateCacheRef: {inout: tensor, dtypes: [FLOAT], rank: 3, strided: true}
  ape: {in: tensor, dtypes: [FLOAT], rank: 2, shape: "[cmpRatio, channels]"}
  stateBlockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: [1, 2]}
  cuSeqlensOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedOptional: &each {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  startPosOptional: *each
  cmpRatio: {in: int64}
  coff: {in: int64, choices: [1, 2]}
  cacheMode: {in: int64, choices: [1, 2]}
  stateCacheStrideDim0: {in: int64}
  gradEnabled: {in: bool}
  cmpKvOut: {out: tensor, like: x, dtype: x.dtype, shape: "group_axes + [head]"}
  softmaxScoreOut: &exported {out: tensor, dtypes: [FLOAT], rank: [3, 4], shape: "group_axes + [coff * cmpRatio, head]"}
  kvOut: *exported
rules:
  ratio-of-a3:
    holds: cmpRatio in [2, 4, 8, 16, 32, 64, 128]
    products: [a3]
    says: cmpRatio is a power of two
    witness: {cmpRatio: "pick([3, 6])"}
  no-ring: {holds: cacheMode != 2, products: [a3], says: cacheMode is not 2, witness: {cacheMode: 2}}
  no-gradient: {holds: not gradEnabled, products: [a3], says: gradEnabled is false}
  cache-contiguous:
    holds: stateCacheRef.contiguous
    products: [a3]
    says: stateCacheRef is contiguous
    witness: {gap: 2 * channels}
  runtime-works: {says: the runtime serves the call, untestable: no argument makes it fail}
errors:
  161001: [x-null, wkv-null, wgate-null, stateCacheRef-null, ape-null, cmpKvOut-null]
  161002:
    [x-dtype, wkv-dtype, wgate-dtype, stateCacheRef-dtype, ape-dtype, cmpKvOut-dtype, x-rank, wkv-rank, wgate-rank,
     stateCacheRef-rank, ape-rank, ratio-range, ratio-of-a3, no-ring, "*-choice", edges-as-layout, "cuSeqlensOptional-rank*",
     "sequsedOptional-rank*", "startPosOptional-rank*", sequsedOptional-shape, startPosOptional-shape]
  361001: [runtime-works]
  561002:
    ["*Optional-dtype", wgate-shape, ape-shape, head-size, hidden-size, weights-fit, cache-fits, block-size,
     stateBlockTableOptional-rank, table-fits-batch]
interchangeable: [161002, 561002]
draw:
  gradEnabled: product == '950' and chance(0.6)
data: compressor_call.consistent(operands, stateCacheRef, table, cacheMode)
oracle: compressor.compressed(operands, stateCacheRef, ape, table, cacheMode, gradEnabled)
kernel: compressor_kernel.compressed(operands, stateCacheRef, ape, table, cacheMode, gradEnabled)
errata:
  example: The page's call names the block 1 of a cache that has only the block 0.
  overlap: >-
    The formula pairs a group with the next, and runs past the end. aclnnCompressorGrad's page pairs it with the one
    before, which is followed here, with the half a before the half b. What precedes the first group is left open.
  score_state: The prose caches it with Ape, and the formula adds Ape later. Either passes.
  cacheMode: >-
    The page has no formula for a ring. Position p is taken to lie in row p % block_size, and only what the next call
    reads must be stored.
  kvOut: The page has the weighed values, but the formulas of aclnnCompressorGrad need the plain ones. Either passes.
  cmpKvOut: The groups of packed sequences follow each other, as on aclnnQuantCompressor's page. Padding is free.
earlier:
  "9.1": {page: null}
