format: 1
op: aclnnScatterPaKvCache
extends: aclnn
page: ops-transformer/attention/scatter_pa_kv_cache/docs/aclnnScatterPaKvCache.md
header: aclnn_scatter_pa_kv_cache.h
products: [950, a3, a2]
params:
  key:
    in: tensor
    dtypes: [FLOAT16, FLOAT, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN,
             FLOAT4_E1M2, FLOAT4_E2M1]
    except:
      a3 a2: [FLOAT, UINT8, INT16, UINT16, INT32, UINT32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E1M2,
              FLOAT4_E2M1]
    rank: [3, 4]
    strided: true
  keyCacheRef: {inout: tensor, like: key, formats: [ND, FRACTAL_NZ], rank: [4, 5], dtype: key.dtype}
  slotMapping:
    in: tensor
    dtypes: [INT32, INT64]
    rank: 1
    strided: true
    values: {index_below: capacity, unique_over: "[0]", duplicates: false}
  value: {in: tensor, like: key, rank: [0, 4]}
  valueCacheRef: {inout: tensor, like: key, formats: [ND, FRACTAL_NZ], rank: [0, 5], dtype: value.dtype}
  compressLensOptional: {in: tensor, optional: true, like: slotMapping}
  compressSeqOffsetOptional: {in: tensor, optional: true, like: slotMapping}
  seqLensOptional: {in: tensor, optional: true, like: slotMapping}
  cacheModeOptional: {in: string, optional: true, choices: [Norm, PA_NZ]}
  scatterModeOptional: {in: string, optional: true, choices: [None, Alibi, Rope, Omni, Nct, NHSD]}
  stridesOptional: {in: int_array, optional: true, length: 2}
  offsetsOptional: {in: int_array, optional: true, length: 2}
let:
  layout: "'nz' if cacheModeOptional == 'PA_NZ' else 'heads-first' if scatterModeOptional == 'NHSD' else 'plain'"
  block_size: keyCacheRef.shape[1 if layout == 'plain' else -2]
  capacity: keyCacheRef.shape[0] * block_size
  moved: "[[key, keyCacheRef], [value, valueCacheRef]][:2 if value.rank else 1]"
  compression: "[x for x in [compressLensOptional, compressSeqOffsetOptional, seqLensOptional] if x is not null]"
  indices_alike: all(x.dtype == slotMapping.dtype for x in compression)
  has_heads_first: product != '950'
  has_key_alone: product != '950'
  has_5_axes: "true"
left_out:
  compression:
    when: (scatterModeOptional in ['Alibi', 'Rope', 'Omni'] or len(compression) > 0) and indices_alike
    says: compressed keys and values, for which the page has shapes and no formula
  strides-as-attributes:
    when: scatterModeOptional == 'Nct'
    says: Nct, whose strides and offsets the page does not define
  tiles-of-4-bits:
    when: cacheModeOptional == 'PA_NZ' and key.dtype in [FLOAT4_E1M2, FLOAT4_E2M1]
    products: [950]
    says: PA_NZ in a dtype of 4 bits, whose sizeof the page does not give
rules:
  index-dtypes-alike:
    holds: indices_alike
    says: the lengths and offsets have the dtype of slotMapping
    witness:
      slotMapping.dtype: INT32
      scatterModeOptional: "'Alibi'"
      compressLensOptional: "[1]"
      compressLensOptional.dtype: INT64
      seqLensOptional: "[1]"
  value-rank-listed: {holds: "value.rank in [0, 3, 4]", says: "value has 0, 3 or 4 axes"}
  tokens-on-one-axis:
    holds: key.rank != 4 and value.rank != 4
    says: without compression, key and value have no axis for the batch
  value-has-dtype-of-key:
    holds: value.dtype == key.dtype
    when: layout != 'nz'
    says: value has the dtype of key
  tiled-value-has-dtype-of-key:
    holds: value.dtype == key.dtype
    when: layout == 'nz'
    says: value has the dtype of key, which for PA_NZ the error table demands and the constraints do not
    witness: {cacheModeOptional: "'PA_NZ'", value.dtype: INT8 if lead.dtype != INT8 else FLOAT16}
  value-has-tokens-of-key:
    holds: value.shape[:2] == key.shape[:2]
    when: value.rank > 0
    says: value has the tokens and the heads of key
  key-alone-is-plain:
    holds: has_key_alone and valueCacheRef.rank == 0 and layout == 'plain'
    when: value.rank == 0
    says: a value without axes has such a cache, beside a plain cache of keys, and not on 950
  heads-first-is-supported:
    holds: has_heads_first and cacheModeOptional != 'PA_NZ'
    when: scatterModeOptional == 'NHSD'
    says: NHSD goes with Norm, and not on 950
  slot-for-each-token:
    holds: slotMapping.shape == key.shape[:1] and key.shape[0] <= capacity
    says: each token has a slot, and the cache has that many
  caches-have-layout:
    holds: >-
      all(cache.shape[:1] == keyCacheRef.shape[:1] and cache.shape[1:] ==
          ([block_size] + x.shape[1:] if layout == 'plain' else [x.shape[1], block_size, x.shape[2]])
          for x, cache in moved)
    when: layout != 'nz'
    says: each cache is (blocks, block size, heads, head size), or for NHSD has the heads before the block size
  caches-have-tiles:
    holds: >-
      all(cache.shape[:1] == keyCacheRef.shape[:1] and cache.shape[-2:] == [block_size, 32 // item_size(x)]
          and prod(cache.shape[1:]) == block_size * prod(x.shape[1:])
          and (cache.rank == 4 or (has_5_axes and cache.shape[1] == x.shape[1])) for x, cache in moved)
    when: layout == 'nz'
    says: each cache is (blocks, runs, block size, 32 bytes), with the runs of all heads or an axis for the heads
  heads-aligned:
    holds: all(x.shape[-1] * item_size(x) % 32 == 0 for x, _ in moved)
    when: layout != 'plain'
    says: for PA_NZ and NHSD, a head is a multiple of 32 bytes
  heads-are-whole-bytes:
    holds: all(item_size(x) > 0 or x.shape[-1] % 2 == 0 for x, _ in moved)
    products: [950]
    says: a head does not end within a byte
    witness: {cacheModeOptional: "'Norm'", key.dtype: FLOAT4_E2M1, key_size: 3}
  block-below-65535:
    holds: block_size < 65535
    when: layout == 'nz'
    says: for PA_NZ, the block size is below 65,535
    witness: {cacheModeOptional: "'PA_NZ'", rows: 65535}
  heads-first-within-limits:
    holds: key.shape[1] < 4095 and all(block_size * x.shape[2] < 4294967295 for x, _ in moved)
    when: layout == 'heads-first'
    says: for NHSD, there are fewer than 4,095 heads, and a block has fewer than 2^32 - 1 elements for each
    witness: {cacheModeOptional: "'Norm'", scatterModeOptional: "'NHSD'", heads: 4095}
  token-below-192-kib:
    holds: sum(prod(x.shape[1:]) for x, _ in moved) * item_size(key) < 196608
    when: layout == 'heads-first'
    says: for NHSD, the key and the value of a token have less than 196,608 bytes
    witness:
      {cacheModeOptional: "'Norm'", scatterModeOptional: "'NHSD'", heads: 768, key_size: 128, value_size: 128}
  not-empty:
    holds: all(x.numel > 0 for x in [key, keyCacheRef, slotMapping, value, valueCacheRef])
    says: no tensor is empty
  caches-are-nd:
    holds: FRACTAL_NZ not in [keyCacheRef.format, valueCacheRef.format]
    says: the caches are ND, as in the table and the example, although the notes name FRACTAL_NZ for PA_NZ
    witness: {cacheModeOptional: "'PA_NZ'", keyCacheRef.format: FRACTAL_NZ, valueCacheRef.format: FRACTAL_NZ}
  fractal-caches-are-tiled:
    holds: all(x.format != FRACTAL_NZ or (layout == 'nz' and x.contiguous) for x in [keyCacheRef, valueCacheRef])
    says: a FRACTAL_NZ cache is contiguous, and goes with PA_NZ
untestable:
  "compress*": only a mode that is left out takes it
  "seqLensOptional-*": only a mode that is left out takes it
errors:
  161001: ["*-null"]
  161002: [key-dtype, value-dtype, slotMapping-dtype, key-rank, value-rank-max, value-rank-listed, "*-same-dtype",
           value-has-dtype-of-key, index-dtypes-alike]
compared: [tiled-value-has-dtype-of-key, caches-are-nd]
dims:
  tokens: key.shape[0]
  heads: key.shape[1]
  head_size: key.shape[2]
  blocks: keyCacheRef.shape[0]
  block_size: block_size
draw:
  cacheModeOptional: pick([null, 'Norm', 'Norm', 'PA_NZ', 'PA_NZ'][:5 if item_size(lead.dtype) else 3])
  scatterModeOptional: >-
    pick([null, 'None', 'None'] + ['NHSD', 'NHSD'][:2 if has_heads_first and cacheModeOptional != 'PA_NZ' else 0])
  value.dtype: dtype_of('key')
  narrowest: min(item_size(dtype_of('key')), item_size(dtype_of('value')))
  step: 2 if narrowest == 0 else 1 if layout == 'plain' else 32 // narrowest
  key_size: step * size(pick([1, 1, 1, 128 // step]))
  value_size: pick([key_size, key_size, step * between(1, key_size // step + 2)])
  count: size()
  heads: size()
  rows: size(pick([1, 1, 1, 16, 128]))
  blocks: ceil_div(count, max(rows, 1)) + size() - 1
  key: "[count, heads, key_size]"
  value: "[] if has_key_alone and layout == 'plain' and chance(0.2) else [count, heads, value_size]"
  by_head: has_5_axes and chance(0.3)
  cache_shapes: >-
    [[] if x.rank == 0 else [blocks, rows] + x.shape[1:] if layout == 'plain' else
     [blocks, heads, rows, x.shape[2]] if layout == 'heads-first' else
     [blocks] + ([heads] if by_head else []) + [(1 if by_head else heads) * x.shape[2] * item_size(x) // 32]
     + [rows, 32 // item_size(x)] for x in [key, value]]
  keyCacheRef: cache_shapes[0]
  valueCacheRef: cache_shapes[1]
  slotMapping: "[count]"
  compressLensOptional: "null"
  compressSeqOffsetOptional: "null"
  seqLensOptional: "null"
  stridesOptional: pick([[1, 1], [1, 1], [3, 2], null])
  offsetsOptional: pick([[0, 0], [0, 0], [1, 2], null])
data: cache_moves.telling_slots(key.shape[0], keyCacheRef.shape[0], block_size)
independent:
  key: 1 if layout != 'nz' else []
  value: 1 if layout != 'nz' else []
  keyCacheRef: 2 if layout == 'plain' else 1 if layout == 'heads-first' else []
  valueCacheRef: 2 if layout == 'plain' else 1 if layout == 'heads-first' else []
oracle: cache_moves.scatter(key, keyCacheRef, value, valueCacheRef, slotMapping, block_size, layout)
kernel: cache_kernel.scatter(key, keyCacheRef, value, valueCacheRef, slotMapping, block_size, layout)
faults:
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-nz-as-plain: specialised-path
  cache-heads-first-as-plain: specialised-path
  cache-nz-run-of-16: specialised-path
  cache-row-ends-at-whole-block: tail
  cache-row-ends-at-whole-buffer: buffer-budget
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  cache-value-has-head-size-of-key: specialised-path
allows:
  tiles-read-as-rows: {says: a FRACTAL_NZ cache makes a call open}
  cache-heads-first-as-plain: {says: 950 has no NHSD, products: [950]}
example:
  args:
    key: {shape: [2, 2, 32], dtype: FLOAT16}
    keyCacheRef: {shape: [1, 4, 32, 16], dtype: FLOAT16}
    slotMapping: {shape: [2], dtype: INT32, data: [0, 1]}
    value: {shape: [2, 2, 32], dtype: FLOAT16}
    valueCacheRef: {shape: [1, 4, 32, 16], dtype: FLOAT16}
    compressLensOptional: null
    compressSeqOffsetOptional: null
    seqLensOptional: null
    cacheModeOptional: PA_NZ
    scatterModeOptional: None
    stridesOptional: [1, 1]
    offsetsOptional: [0, 0]
  result: {}  # the page prints none
errata:
  slotMapping: The page has no formula. A slot counts the rows of all blocks, as its range shows.
  value: The table gives it the shape of key, but the scenarios let the head sizes differ.
  keyCacheRef.formats: The column has only ND, but the notes name FRACTAL_NZ for PA_NZ, and torch_npu passes that.
  valueCacheRef.formats: As for keyCacheRef.
earlier:
  "9.1":
    rules: {token-below-192-kib: null}
    open: [slotMapping-dtype]
    errors: {561002: [key-rank, value-rank-max, value-rank-listed]}
  "9.0":
    let: {has_heads_first: "false", has_key_alone: "true", has_5_axes: "false"}
    params:
      key value keyCacheRef valueCacheRef: {lacks: {950: [FLOAT4_E1M2, FLOAT4_E2M1]}}
      key keyCacheRef slotMapping value valueCacheRef: {strided: false}
      compressLensOptional compressSeqOffsetOptional seqLensOptional: {strided: false}
      scatterModeOptional: {choices: [None, Alibi, Rope, Omni, Nct]}
    rules: {heads-first-is-supported: null, heads-first-within-limits: null, heads-are-whole-bytes: null}
    left_out: {tiles-of-4-bits: null}
    errors: {161002: [tiled-value-has-dtype-of-key]}
    compared: [caches-are-nd]
    errata: {valueCacheRef.rank: "The column says 4 to 5, but the note and a scenario also allow 0."}
  "8.5": {page: null}
