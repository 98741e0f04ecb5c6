format: 1
op: aclnnScatterPaKvCacheWithKScale
extends: aclnn
page: ops-transformer/attention/scatter_pa_kv_cache_with_k_scale/docs/aclnnScatterPaKvCacheWithKScale.md
header: aclnn_scatter_pa_kv_cache_with_k_scale.h
products: [950]
params:
  key: {in: tensor, dtypes: [FLOAT8_E5M2, FLOAT8_E4M3FN], rank: 3, strided: true, dims: [tokens, heads, head_size]}
  value: {in: tensor, like: key, dtype: key.dtype}
  keyCacheRef: {inout: tensor, like: key, rank: 4, dtype: key.dtype, dims: [blocks, _, block_size, _]}
  valueCacheRef: {inout: tensor, like: key, rank: 4, dtype: key.dtype, shape: "cache_axes + value.shape[2:]"}
  slotMapping:
    in: tensor
    dtypes: [INT32, INT64]
    rank: 1
    strided: true
    shape: key.shape[:1]
    values: {index_below: capacity, unique_over: "[0]", duplicates: false}
  keyScale: {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: "key.shape[:2]"}
  keyScaleCacheRef: {inout: tensor, like: keyScale, rank: 4, shape: "cache_axes + [1]"}
  cacheLayoutOptional: {in: string, optional: true, choices: [BNBD]}
let:
  cache_axes: keyCacheRef.shape[:3]
  capacity: cache_axes[0] * cache_axes[2]
  tensors: "[key, value, keyScale]"
  caches: "[keyCacheRef, valueCacheRef, keyScaleCacheRef]"
rules:
  value-has-tokens-of-key:
    holds: value.shape[:2] == key.shape[:2]
    says: value has the tokens and the heads of key
  one-head-size:
    holds: value.shape[2] == key.shape[2]
    says: value has the head size of key, as in the scenario, although the constraints do not demand it
    witness: {value: "key.shape[:2] + [key.shape[2] + 16]"}
  cache-has-heads-of-key:
    holds: key.shape[1:] == [keyCacheRef.shape[1], keyCacheRef.shape[3]]
    says: keyCacheRef is (blocks, heads, block size, head size)
  slot-for-each-token:
    holds: key.shape[0] <= capacity
    says: the cache has a slot for each token
    witness: {count: 5, rows: 2, blocks: 2}
  scale-cache-ends-contiguously:
    holds: keyScaleCacheRef.contiguous or keyScaleCacheRef.strides[3] == 1
    says: the last axis of keyScaleCacheRef has the stride 1
    witness: {keyScaleCacheRef.strides: "[2 * heads * rows, 2 * rows, 2, 2]"}
  not-empty:
    holds: all(x.numel > 0 for x in tensors + caches)
    says: no tensor is empty
errors:
  161002: ["*-dtype", "*-same-dtype", key-rank, value-rank, slotMapping-rank]
compared: [one-head-size]
draw:
  count: size()
  heads: size()
  rows: size(pick([1, 1, 1, 16, 128]))
  blocks: ceil_div(count, max(rows, 1)) + size() - 1
  key: "[count, heads, size(pick([1, 1, 1, 128]))]"
  value: key.shape
  keyCacheRef: "[blocks, heads, rows, key.shape[2]]"
data: cache_moves.telling_slots(key.shape[0], cache_axes[0], cache_axes[2])
independent: {"*": 1, slotMapping: "[]"}
oracle: cache_moves.scatter_each(tensors, caches, slotMapping, cache_axes[2], 'heads-first')
kernel: cache_kernel.scatter_with_scale(tensors, caches, slotMapping)
faults:
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-heads-first-as-plain: specialised-path
  cache-row-ends-at-whole-block: tail
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  cache-scale-of-first-head: specialised-path
example:
  args:
    key: {shape: [2, 2, 64], dtype: FLOAT8_E5M2}
    value: {shape: [2, 2, 64], dtype: FLOAT8_E5M2}
    keyCacheRef: {shape: [4, 2, 16, 64], dtype: FLOAT8_E5M2}
    valueCacheRef: {shape: [4, 2, 16, 64], dtype: FLOAT8_E5M2}
    slotMapping: {shape: [2], dtype: INT32}
    keyScale: {shape: [2, 2], dtype: FLOAT}
    keyScaleCacheRef: {shape: [4, 2, 16, 1], dtype: FLOAT}
    cacheLayoutOptional: BNBD
  result: {}  # the page prints none
earlier:
  "9.1": {page: null}
