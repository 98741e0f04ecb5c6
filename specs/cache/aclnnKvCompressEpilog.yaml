format: 1
op: aclnnKvCompressEpilog
extends: epilog
page: ops-transformer/attention/kv_compress_epilog/docs/aclnnKvCompressEpilog.md
header: aclnn_kv_compress_epilog.h
products: [950]
lead: x
params:
  cacheRef: {inout: tensor, dtypes: [UINT8], rank: 4}
  x: {in: tensor, dtypes: [BF16], rank: 2}
  slotMapping: {in: tensor, dtypes: [INT32, INT64], rank: 1, shape: "x.shape[:-1]"}
  quantGroupSize: {in: int64}
  quantMode: {in: int64, choices: [0, 1, 2]}
  roundScale: {in: bool}
  xScale: {in: float}
let:
  nope: d - 64
  joined: 64 + nope // 2 + nope // quantGroupSize * 2 if quantMode == 2 else nope + 128 + ceil_div(nope, 64) * (2 - quantMode)
  written: joined if quantMode == 1 else ceil_div(joined, 32) * 32
rules:
  columns-aligned: {holds: d % 64 == 0 and d > 64, says: d is a multiple of 64 above 64, witness: {columns: "pick([64, 160])"}}
  group-size:
    holds: quantGroupSize in ([16, 32, 64] if quantMode == 2 else [64])
    says: quantGroupSize is 64, or also 16 or 32 under quantMode 2
errors:
  161001: ["*-null"]
  161002: [not-empty]
draw:
  columns: size(128, 8192) // 64 * 64
  quantGroupSize: pick([16, 32, 64]) if quantMode == 2 else 64
oracle: cache_epilog.latent(cacheRef, x, slotMapping, quantGroupSize, quantMode, roundScale, f32(xScale))
kernel: cache_epilog_kernel.latent(cacheRef, x, slotMapping, quantGroupSize, quantMode, roundScale, xScale)
faults:
  round-scale-ignored: dispatch
example:
  args:
    cacheRef: {shape: [128, 16, 1, 384], dtype: UINT8}
    x: {shape: [1024, 256], dtype: BF16}
    slotMapping: {shape: [1024], dtype: INT32}
    quantGroupSize: 64
    quantMode: 1
    roundScale: true
    xScale: 1
  result: {}  # the page prints none
errata:
  cacheRef: >-
    The table wants it contiguous, and the constraints allow a stride between blocks, which is open. The header names E4M3
    as the FP8, and lays out a row for quantMode 2 alone. In the other modes the rope may lie before or after the codes.
  padding: Under quantMode 2 the page pads a row to 32 bytes, and the header to 128. The padding is free.
earlier:
  "9.1": {page: null}
