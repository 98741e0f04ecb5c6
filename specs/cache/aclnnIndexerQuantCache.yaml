format: 1
op: aclnnIndexerQuantCache
extends: epilog
page: ops-transformer/attention/indexer_quant_cache/docs/aclnnIndexerQuantCache.md
header: aclnn_indexer_quant_cache.h
products: [950]
params:
  cacheRef:
    {inout: tensor, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2, UINT8, FLOAT4_E2M1, FLOAT4_E1M2], rank: 4, strided: true}
  cacheScaleRef: {inout: tensor, dtypes: [FLOAT, FLOAT8_E8M0], rank: 4, strided: true}
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2}
  slotMapping: {in: tensor, dtypes: [INT32], rank: 1, shape: "x.shape[:-1]"}
  quantMode: {in: int64, choices: [0, 1, 2, 3]}
  roundScale: {in: bool}
  xScale: {in: float}
let:
  written: d
  by_groups: quantMode in [0, 3]
  scale_columns: ceil_div(d, 32) if by_groups else 1
  eight_bits: "[FLOAT8_E4M3FN, FLOAT8_E5M2]"
  four_bits: "[FLOAT4_E2M1, FLOAT4_E1M2]"
rules:
  dtypes-as-mode:
    holds: >-
      cacheRef.dtype in (eight_bits if quantMode == 0 else four_bits if quantMode == 3 else eight_bits + [UINT8])
      and cacheScaleRef.dtype == (FLOAT8_E8M0 if by_groups else FLOAT)
    when: 0 <= quantMode <= 3
    says: the caches have the dtypes of quantMode
  columns-aligned: {holds: d % 32 == 0, says: d is a multiple of 32, witness: {columns: 48}}
  whole-bytes: {holds: "cacheRef.shape[3] % 2 == 0", when: quantMode == 3, says: a row of FLOAT4 is even}
  scale-for-each-slot:
    holds: cacheScaleRef.shape[:3] == cacheRef.shape[:3] and cacheScaleRef.shape[3] >= scale_columns
    says: cacheScaleRef has the slots of cacheRef, each with room for its scales
  blocks-dense:
    holds: >-
      all(one.contiguous or (one.strides[3] == 1 and one.strides[1] == one.shape[3] and one.strides[0] >= prod(one.shape[1:]))
      for one in [cacheRef, cacheScaleRef])
    says: the caches are strided in their first axis alone
    witness: {block_size: 4, cacheRef.strides: "[8 * (written + spare), 2 * (written + spare), written + spare, 1]"}
left_out:
  int8: {when: quantMode == 1 and cacheRef.dtype == UINT8, says: "a dynamic UINT8 code, whose range and sign the page does not give"}
  hifloat8-as-float8:
    when: quantMode == 2 and cacheRef.dtype in eight_bits
    says: HIFLOAT8 in a cache of another FLOAT8, of which the page does not say whether it is converted
errors:
  161001: ["*-null"]
  161002: [not-empty]
draw:
  quantMode: 3 if lead.dtype in four_bits else 2 if lead.dtype == UINT8 else pick([0, 1])
  columns: size(32, 8192) // 32 * 32
  scale_row: scale_columns + pick([1, 3] if quantMode == 2 and blocks * block_size == tokens else [0, 0, 3])
  cacheScaleRef: "[blocks, block_size, 1, scale_row]"
  cacheScaleRef.dtype: FLOAT8_E8M0 if by_groups else FLOAT
  gap: pick([0, 0, 32])
  cacheRef.strides: "[block_size * (written + spare) + gap, written + spare, written + spare, 1]"
  cacheScaleRef.strides: "[block_size * scale_row + gap, scale_row, scale_row, 1]"
oracle: cache_epilog.indexer(cacheRef, cacheScaleRef, x, slotMapping, quantMode, roundScale, f32(xScale))
kernel: cache_epilog_kernel.indexer(cacheRef, cacheScaleRef, x, slotMapping, quantMode, xScale)
example:
  args:
    cacheRef: {shape: [128, 16, 1, 128], dtype: FLOAT8_E4M3FN}
    cacheScaleRef: {shape: [128, 16, 1, 1], dtype: FLOAT}
    x: {shape: [1024, 128], dtype: FLOAT16}
    slotMapping: {shape: [1024], dtype: INT32}
    quantMode: 1
    roundScale: true
    xScale: 1
  result: {}  # the page prints none
errata:
  roundScale: The page does not say which power of two an MX scale becomes. Each of four rules passes, for the whole call.
  cacheScaleRef: The page gives it no content under quantMode 2, so the addressed scales are free there.
earlier:
  "9.1": {page: null}
