format: 1
op: aclnnScatterPaCache
extends: aclnn
page: ops-transformer/attention/scatter_pa_cache/docs/aclnnScatterPaCache.md
header: aclnn_scatter_pa_cache.h
products: [950]
params:
  key:
    in: tensor
    dtypes: [FLOAT16, FLOAT, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN,
             FLOAT4_E2M1, FLOAT4_E1M2]
    rank: [3, 4]
    dims: [tokens..., heads, head_size]
  keyCacheRef: {inout: tensor, like: key, rank: 4, dtype: key.dtype, dims: [blocks, block_size, _, _]}
  slotMapping:
    in: tensor
    dtypes: [INT32, INT64]
    rank: [1, 2]
    shape: "[key.shape[0], key.shape[2]] if compresses else key.shape[:1]"
    values: {index_below: capacity, duplicates: false}
  compressLensOptional: {in: tensor, optional: true, like: slotMapping, dtype: slotMapping.dtype}
  compressSeqOffsetOptional: {in: tensor, optional: true, like: slotMapping, rank: 1, dtype: slotMapping.dtype}
  seqLensOptional: {in: tensor, optional: true, like: slotMapping, rank: 1, dtype: slotMapping.dtype}
  cacheMode: {in: string, choices: [Norm]}
let:
  compresses: key.rank == 4
  capacity: prod(keyCacheRef.shape[:2])
  compression: "[compressLensOptional, compressSeqOffsetOptional, seqLensOptional]"
  wide_dtypes: "[FLOAT16, FLOAT, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32]"
rules:
  lengths-of-scenario:
    holds: >-
      compressLensOptional is not null and seqLensOptional is not null if compresses else
      all(one is null for one in compression)
    says: a key of 4 axes has compressLensOptional and seqLensOptional, and one of 3 has no optional tensor
  lengths-for-each-head:
    holds: >-
      seqLensOptional.shape == key.shape[:1] and
      (compressLensOptional.shape == [slotMapping.numel] if compressSeqOffsetOptional is null else
       compressLensOptional.shape == slotMapping.shape and compressSeqOffsetOptional.shape == [slotMapping.numel])
    when: compresses
    says: seqLensOptional is (batch), and the others (batch * heads); beside offsets, the lengths are (batch, heads)
  cache-has-heads-of-key:
    holds: keyCacheRef.shape[2:] == [1 if compresses else key.shape[1], key.shape[-1]]
    says: the cache has the head size of key, and its heads or, with compression, one
  small-floats-not-compressed:
    holds: key.dtype in wide_dtypes
    when: compresses
    says: floats of 8 and 4 bits have 3 axes
    witness: {key.dtype: FLOAT8_E5M2, batched: "true"}
  heads-are-whole-bytes:
    holds: item_size(key) > 0 or key.shape[-1] % 2 == 0
    says: a head does not end within a byte
    witness: {key.dtype: FLOAT4_E2M1, batched: "false", drawn_size: 3}
  slots-fit:
    holds: slotMapping.numel <= capacity
    says: the cache has as many slots as slotMapping
    witness: {count: 5, rows: 2, blocks: 2}
  not-empty:
    holds: key.numel > 0 and keyCacheRef.numel > 0
    says: no size is 0, as the constraints demand, although the table supports empty tensors
errors:
  161001: [key-null, keyCacheRef-null, slotMapping-null]
  161002: [key-dtype, "*-same-dtype"]
  561002: [key-rank]
compared: [cacheMode-choice]
draw:
  batched: lead.rank == 4 and lead.dtype in wide_dtypes
  count: size()
  heads: size()
  length: size(pick([1, 4])) if batched else 1
  drawn_size: (1 if item_size(lead.dtype) else 2) * size(pick([1, 1, 1, 64]))
  rows: size(pick([1, 1, 1, 16, 128]))
  blocks: ceil_div(count * (heads * length if batched else 1), max(rows, 1)) + size() - 1
  key: "[count] + ([length] if batched else []) + [heads, drawn_size]"
  keyCacheRef: "[blocks, rows, 1 if batched else heads, drawn_size]"
  averages: batched and chance(0.6)
  compressLensOptional: "[count, heads] if averages else [count * heads] if batched else null"
  compressSeqOffsetOptional: "[count * heads] if averages else null"
  seqLensOptional: "[count] if batched else null"
data: cache_compressed.telling_inputs(key, keyCacheRef, compressSeqOffsetOptional is not null)
independent: {key: "[] if compresses else 1", keyCacheRef: "[] if compresses else 2"}
oracle: cache_compressed.scatter(key, keyCacheRef, slotMapping, compression)
kernel: cache_kernel.scatter_compressed(key, keyCacheRef, slotMapping, compression)
faults:
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-row-ends-at-whole-block: tail
  cache-row-ends-at-whole-buffer: buffer-budget
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  cache-window-from-the-start: specialised-path
  cache-mean-lacks-last-row: tail
example:
  args:
    key: {shape: [2, 2, 3, 7], dtype: FLOAT}
    keyCacheRef: {shape: [9, 2, 1, 7], dtype: FLOAT}
    slotMapping: {shape: [2, 3], dtype: INT32}
    compressLensOptional: {shape: [2, 3], dtype: INT32}
    compressSeqOffsetOptional: {shape: [6], dtype: INT32}
    seqLensOptional: {shape: [2], dtype: INT32}
    cacheMode: Norm
  result: {}  # the page prints none
errata:
  example: Its slots reach 15 in a cache of 4, so ours has more blocks.
  slotMapping: With compression there is one slot for a head's rows. They follow it, as the example's slots suggest.
earlier:
  "8.5": {page: null}
