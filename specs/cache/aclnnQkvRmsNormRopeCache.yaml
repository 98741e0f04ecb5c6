format: 1
op: aclnnQkvRmsNormRopeCache
extends: aclnn
page: ops-transformer/posembedding/qkv_rms_norm_rope_cache/docs/aclnnQkvRmsNormRopeCache.md
header: aclnn_qkv_rms_norm_rope_cache.h
products: [a3, a2]
params:
  qkv: {in: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true}
  qGamma: {in: tensor, like: qkv, rank: 1, dtype: qkv.dtype, shape: "[head_size]"}
  kGamma: {in: tensor, like: qGamma, dtype: qkv.dtype, shape: "[head_size]"}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {in: tensor, like: qkv, dtype: qkv.dtype, shape: "[tokens, head_size]", values: {min: -4, max: 4}}
  sin: {in: tensor, like: qkv, dtype: qkv.dtype, shape: cos.shape, values: {min: -4, max: 4}}
  index:
    in: tensor
    dtypes: [INT64]
    rank: 1
    strided: true
    shape: "[tokens]"
    values: {min: -1, index_below: blocks * block_size, duplicates: false}
  qOut: {out: tensor, like: qkv, dtype: qkv.dtype, shape: "[tokens, headNums[0] * head_size]"}
  kCache: {inout: tensor, dtypes: [FLOAT16, BF16, INT8], rank: 4, strided: true}
  vCache: {inout: tensor, like: kCache}
  kScaleOptional:
    {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true, shape: by_head, values: {nonzero: true}}
  vScaleOptional: {in: tensor, optional: true, like: kScaleOptional, shape: by_head, values: {nonzero: true}}
  kOffsetOptional: {in: tensor, optional: true, like: kScaleOptional, shape: by_head}
  vOffsetOptional: {in: tensor, optional: true, like: kScaleOptional, shape: by_head}
  qkvSize: {in: int_array, length: 4}
  headNums: {in: int_array, length: 3}
  epsilon: {in: double}
  cacheModeOptional: {in: string, choices: [PA_NZ]}
  qOutBeforeQuant: {out: tensor, optional: true, like: qkv, dtype: qkv.dtype, shape: qOut.shape}
  kOutBeforeQuant: {out: tensor, optional: true, like: qkv, dtype: qkv.dtype, shape: "[tokens, prod(by_head)]"}
  vOutBeforeQuant: {out: tensor, optional: true, like: qkv, dtype: qkv.dtype, shape: "[tokens, prod(by_head)]"}
let:
  tokens: qkv.shape[0]
  head_size: qkvSize[3]
  by_head: "[headNums[1], head_size]"
  blocks: kCache.shape[0]
  block_size: kCache.shape[2]
  caches: "[kCache, vCache]"
  quantisations: "[[kScaleOptional, kOffsetOptional], [vScaleOptional, vOffsetOptional]]"
rules:
  sizes-describe-qkv:
    holds: min(qkvSize) > 0 and qkv.shape == [prod(qkvSize[:2]), prod(qkvSize[2:])]
    says: qkvSize is positive, and qkv is (B * S, N * D)
  heads-add-up:
    holds: min(headNums) > 0 and sum(headNums) == qkvSize[2] and headNums[1] == headNums[2]
    says: headNums is positive and adds up to N, with as many values as keys
  head-size-is-128: {holds: head_size == 128, says: D is 128, witness: {drawn_size: 64}}
  caches-have-tiles:
    holds: >-
      all(one.shape == [blocks, prod(by_head) * item_size(one) // 32, block_size, 32 // item_size(one)]
          for one in caches)
    says: each cache is (blocks, the runs of all heads, block size, 32 bytes)
  block-size-aligned:
    holds: block_size > 0 and all(block_size * item_size(one) % 32 == 0 for one in caches)
    says: the block size is a multiple of 32 bytes in the dtype of each cache
    witness: {rows: 24}
  caches-have-room:
    holds: blocks >= ceil_div(qkvSize[1], block_size) * qkvSize[0]
    says: each sequence has blocks of its own
    witness: {sequences: 3, drawn_blocks: 2}
  caches-have-dtype-of-qkv:
    holds: all(one.dtype in [qkv.dtype, INT8] for one in caches)
    says: a cache that is not quantised has the dtype of qkv
  scale-for-each-quantised-cache:
    holds: >-
      all((pair[0] is not null) == (one.dtype == INT8) and (pair[1] is null or pair[0] is not null)
          for one, pair in zip(caches, quantisations))
    says: just the quantised caches have a scale, and only those may have an offset
  nothing-before-quantisation:
    holds: all(one is null for one in [qOutBeforeQuant, kOutBeforeQuant, vOutBeforeQuant])
    says: the results before quantisation are null, as in the only scenario that is supported
    witness: {wants_all: "true"}
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
  dim-in-range: {untestable: "the error table has a row for dim, which is no parameter"}
untestable:
  "*BeforeQuant-*": no valid call has it
errors:
  161001: [qkv-null, qGamma-null, kGamma-null, cos-null, sin-null, index-null, qOut-null, kCache-null, vCache-null]
  161002: ["*-dtype", "*-rank-min", "*-rank-max", dim-in-range]
dims:
  tokens: tokens
  query_heads: headNums[0]
  key_heads: headNums[1]
  slots: blocks * block_size
draw:
  kCache.dtype: pick([lead.dtype, INT8])
  vCache.dtype: pick([dtype_of('kCache'), lead.dtype, INT8])
  runs: "[32 if dtype_of('kCache') == INT8 else 16, 32 if dtype_of('vCache') == INT8 else 16]"
  drawn_size: 128
  sequences: size()
  steps: size()
  key_heads: size()
  headNums: "[size(), key_heads, key_heads]"
  qkvSize: "[sequences, steps, sum(headNums), drawn_size]"
  qkv: "[sequences * steps, sum(headNums) * drawn_size]"
  rows: max(runs) * pick([1, 1, 1, 2, 3, 128 // max(runs)])
  drawn_blocks: sequences * ceil_div(steps, rows) + size() - 1
  kCache: "[drawn_blocks, prod(by_head) // runs[0], rows, runs[0]]"
  vCache: "[drawn_blocks, prod(by_head) // runs[1], rows, runs[1]]"
  kScaleOptional: by_head if runs[0] == 32 else null
  vScaleOptional: by_head if runs[1] == 32 else null
  kOffsetOptional: maybe(by_head) if runs[0] == 32 else null
  vOffsetOptional: maybe(by_head) if runs[1] == 32 else null
  epsilon: pick([1e-6, 1e-6, 1e-5, 1e-3, 0.5])
  wants_all: false
  qOutBeforeQuant: qOut.shape if wants_all else null
  kOutBeforeQuant: "[tokens, prod(by_head)] if wants_all else null"
  vOutBeforeQuant: "[tokens, prod(by_head)] if wants_all else null"
data: cache_qkv.telling_tiled(tokens, kCache, quantisations)
oracle: cache_qkv.into_tiles(qkv, [qGamma, kGamma], cos, sin, index, caches, quantisations, headNums, epsilon)
kernel: cache_qkv_kernel.into_tiles(qkv, [qGamma, kGamma], cos, sin, index, caches, quantisations, headNums, epsilon)
faults:
  rotary-sine-negated: specialised-path
  rotary-last-tile-keeps-table: tail
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  rotary-one-angle-for-each-pair: specialised-path
  cache-nz-as-plain: specialised-path
  cache-nz-run-of-16: specialised-path
  cache-skipped-row-to-slot-0: special-values
  cache-stops-at-skipped-row: special-values
  latent-epsilon-outside-root: precision
  latent-offset-before-scale: specialised-path
  qkv-key-has-gamma-of-query: specialised-path
  qkv-scale-of-first-head: specialised-path
  codes-truncated: precision
  codes-not-saturated: special-values
allows:
  single-element crash-on-one-element tail-unwritten input-tail-unread column-path: {says: D is 128}
example:
  args:
    qkv: {shape: [48, 2304], dtype: FLOAT16}
    qGamma: {shape: [128], dtype: FLOAT16}
    kGamma: {shape: [128], dtype: FLOAT16}
    cos: {shape: [48, 128], dtype: FLOAT16}
    sin: {shape: [48, 128], dtype: FLOAT16}
    index: {shape: [48], dtype: INT64}
    qOut: {shape: [48, 2048], dtype: FLOAT16}
    kCache: {shape: [16, 4, 128, 32], dtype: INT8}
    vCache: {shape: [16, 4, 128, 32], dtype: INT8}
    kScaleOptional: {shape: [1, 128], dtype: FLOAT}
    vScaleOptional: {shape: [1, 128], dtype: FLOAT}
    kOffsetOptional: null
    vOffsetOptional: null
    qkvSize: [16, 3, 18, 128]
    headNums: [16, 1, 1]
    epsilon: 1.0e-6
    cacheModeOptional: PA_NZ
    qOutBeforeQuant: null
    kOutBeforeQuant: null
    vOutBeforeQuant: null
  result: {}  # the page prints none
errata:
  index: The table gives it the dtype of qkv beside INT64, and includes the end of its range.
  quantisation: The formula neither rounds nor saturates. A code is the nearest that INT8 holds.
earlier:
  "8.5": {page: null}
