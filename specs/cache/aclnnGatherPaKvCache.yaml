format: 1
op: aclnnGatherPaKvCache
extends: aclnn
page: ops-transformer/attention/gather_pa_kv_cache/docs/aclnnGatherPaKvCache.md
header: aclnn_gather_pa_kv_cache.h
products: [950, a3, a2]
params:
  keyCache:
    in: tensor
    dtypes: [INT8, FLOAT16, BF16, FLOAT, UINT8, INT16, UINT16, INT32, UINT32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2: [FLOAT, UINT8, INT16, UINT16, INT32, UINT32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    formats: [ND, FRACTAL_NZ]
    rank: 4
    strided: true
  valueCache: {in: tensor, like: keyCache}
  blockTables:
    in: tensor
    dtypes: [INT32, INT64]
    except: {a3 a2: [INT64]}
    rank: 2
    values: {index_below: "keyCache.shape[0]", unique_over: "[0, 1]"}
  seqLens: {in: tensor, like: blockTables, rank: 1, dtype: blockTables.dtype}
  keyRef: {inout: tensor, like: keyCache, formats: [ND], rank: [2, 3], dtype: keyCache.dtype}
  valueRef: {inout: tensor, like: keyCache, formats: [ND], rank: [2, 3], dtype: valueCache.dtype}
  seqOffsetOptional:
    {in: tensor, optional: true, like: blockTables, rank: 1, dtype: blockTables.dtype, shape: "[batch]"}
  cacheMode: {in: string, choices: [Norm, PA_NZ]}
  isSeqLensCumsum: {in: bool}
let:
  layout: "'nz' if cacheMode == 'PA_NZ' else 'plain'"
  block_size: keyCache.shape[2 if layout == 'nz' else 1]
  batch: blockTables.shape[0]
  tokens: keyRef.shape[0]
  moved: "[[keyCache, keyRef], [valueCache, valueRef]]"
  may_mix: product == '950' and keyCache.dtype == FLOAT8_E4M3FN
rules:
  format-of-mode:
    holds: all(cache.format == (FRACTAL_NZ if layout == 'nz' else ND) for cache, _ in moved)
    says: the caches are ND for Norm, and FRACTAL_NZ for PA_NZ
  tiles-are-contiguous:
    holds: all(cache.contiguous for cache, _ in moved)
    when: layout == 'nz'
    says: a FRACTAL_NZ cache is contiguous, since the page does not say what its strides would mean
    witness: {cacheMode: "'PA_NZ'", keyCache.format: FRACTAL_NZ, keyCache.strides: "[65536, 4096, 64, 1]"}
  caches-have-one-dtype:
    holds: valueCache.dtype == keyCache.dtype or (may_mix and valueCache.dtype in [FLOAT16, BF16])
    says: the caches have one dtype, or on 950 FLOAT8_E4M3FN keys go with 16-bit values
  ranks-of-mode:
    holds: all(out.rank == (2 if layout == 'nz' else 3) for _, out in moved)
    when: cacheMode in ['Norm', 'PA_NZ']
    says: keyRef and valueRef have 3 axes for Norm, and 2 for PA_NZ
  caches-match:
    holds: >-
      all(valueCache.shape[axis] == keyCache.shape[axis] for axis in ([0, 2] if layout == 'nz' else [0, 1, 2]))
    says: the caches have the same blocks, block size and heads
  runs-are-32-bytes:
    holds: all(cache.shape[3] * item_size(cache) == 32 for cache, _ in moved)
    when: layout == 'nz'
    says: for PA_NZ, the last axis of a cache holds 32 bytes
  rows-match-caches:
    holds: >-
      all(out.shape == [tokens] + ([cache.shape[1] * cache.shape[3]] if layout == 'nz' else cache.shape[2:])
          for cache, out in moved)
    says: keyRef and valueRef have the same tokens, each with a row of its cache
  length-for-each:
    holds: seqLens.shape == [batch + 1 if isSeqLensCumsum else batch]
    says: seqLens has an element for each sequence, and one more if it is summed
  table-covers-tokens:
    holds: tokens <= blockTables.numel * block_size
    says: the blocks of the table hold all the tokens
  not-empty:
    holds: blockTables.numel > 0 and keyCache.numel > 0 and valueCache.numel > 0
    says: the table and the caches are not empty
  token-within-148k:
    holds: all(prod(out.shape[1:]) * item_size(out) <= 148000 for _, out in moved)
    says: a token has at most 148,000 bytes in keyRef, and in valueRef
    witness: {heads: 1200, key_size: 128}
errors:
  161001: [keyCache-null, valueCache-null, blockTables-null, seqLens-null, keyRef-null, valueRef-null]
  161002: ["*-dtype", "*-rank", ranks-of-mode]
compared: [caches-have-one-dtype]
dims:
  tokens: tokens
  batch: batch
  row: prod(keyRef.shape[1:])
  blocks: keyCache.shape[0]
  block_size: block_size
draw:
  cacheMode: "'PA_NZ' if lead.format == FRACTAL_NZ else 'Norm'"
  valueCache.dtype: pick([FLOAT8_E4M3FN, FLOAT16, BF16]) if may_mix else keyCache.dtype
  valueCache.format: keyCache.format
  step: 32 // item_size(lead.dtype) if layout == 'nz' else 1
  heads: size()
  key_size: step * size(pick([1, 1, 1, 128 // step]))
  value_size: pick([key_size, key_size, step * between(1, key_size // step + 2)])
  rows: size(pick([1, 1, 1, 1, 16, 128]))
  blocks: size(pick([1, 3]))
  sequences: size()
  count: size() if chance(0.5) else size() + between(0, min(3 * rows * sequences, 200))
  value_run: 32 // item_size(dtype_of('valueCache'))
  keyCache: "[blocks, heads * key_size // step, rows, step] if layout == 'nz' else [blocks, rows, heads, key_size]"
  valueCache: >-
    [blocks, heads * value_size // value_run, rows, value_run] if layout == 'nz' else
    [blocks, rows, heads, value_size]
  blockTables: "[sequences, max(ceil_div(count, max(sequences * rows, 1)), 1) * pick([1, 2]) + pick([0, 0, 1, 3])]"
  seqLens: "[sequences + 1 if isSeqLensCumsum else sequences]"
  keyRef: "[count] + ([heads * key_size] if layout == 'nz' else [heads, key_size])"
  valueRef: "[count] + ([heads * value_size] if layout == 'nz' else [heads, value_size])"
data: cache_moves.telling_lengths(blockTables, tokens, block_size, seqOffsetOptional is not null, isSeqLensCumsum)
independent:
  keyCache: 2 if layout == 'plain' else []
  valueCache: 2 if layout == 'plain' else []
  keyRef: 1 if layout == 'plain' else []
  valueRef: 1 if layout == 'plain' else []
oracle: >-
  cache_moves.gather(keyCache, valueCache, blockTables, seqLens, keyRef, valueRef, seqOffsetOptional,
  isSeqLensCumsum, block_size, layout)
kernel: >-
  cache_kernel.gather(keyCache, valueCache, blockTables, seqLens, keyRef, valueRef, seqOffsetOptional,
  isSeqLensCumsum, block_size, layout)
faults:
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-nz-as-plain: specialised-path
  cache-nz-run-of-16: specialised-path
  cache-row-ends-at-whole-block: tail
  cache-row-ends-at-whole-buffer: buffer-budget
  gather-offset-ignored: specialised-path
  gather-offset-rounded-up: specialised-path
  gather-empty-sequence-keeps-table-row: degenerate-shape
  gather-table-row-of-previous-core: tail
  gather-blocks-taken-as-consecutive: specialised-path
  gather-row-counted-over-batch: specialised-path
  gather-last-partial-block-lost: tail
  gather-last-whole-block-lost: tail
example:
  args:
    keyCache: {shape: [2, 2, 32, 2], dtype: FLOAT16}
    valueCache: {shape: [2, 2, 32, 4], dtype: FLOAT16}
    blockTables:
      {shape: [4, 6], dtype: INT32, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    seqLens: {shape: [4], dtype: INT32, data: [3, 3, 3, 3]}
    keyRef: {shape: [12, 32, 2], dtype: FLOAT16}
    valueRef: {shape: [12, 32, 4], dtype: FLOAT16}
    seqOffsetOptional: {shape: [4], dtype: INT32, data: [2, 2, 2, 2]}
    cacheMode: Norm
    isSeqLensCumsum: false
  result: {}  # the page prints none
errata:
  seqLens: Its elements are to be below the number of blocks, as those of blockTables are. Both examples pass that.
  seqOffsetOptional: Its quotient by the block size is an index, so the remainder is dropped.
earlier:
  "9.1":
    let: {may_mix: "false"}
    rules:
      rows-are-contiguous:
        holds: >-
          all(out.contiguous or out.strides[1:] == [out.shape[-1], 1][3 - out.rank:] for _, out in moved)
        says: keyRef and valueRef are strided only from token to token
    errors: {161002: ["*-same-dtype", caches-have-one-dtype]}
    compared: []
  "9.0":
    params: {keyCache valueCache keyRef valueRef: {strided: false}}
    rules: {rows-are-contiguous: null}
  "8.5": {page: null}
