format: 1
op: aclnnKvRmsNormRopeCache
extends: _latent
page: ops-transformer/posembedding/kv_rms_norm_rope_cache/docs/aclnnKvRmsNormRopeCache.md
header: aclnn_kv_rms_norm_rope_cache.h
products: [950, a3, a2]
params:
  kv: {in: tensor, dtypes: [BF16, FLOAT16], rank: 4, strided: true, values: {finite: true}}
  gamma: {in: tensor, like: kv, rank: 1, dtype: kv.dtype, values: {finite: true}}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {in: tensor, like: kv, dtype: kv.dtype, values: {finite: true, min: -4, max: 4}}
  sin: {in: tensor, like: kv, dtype: kv.dtype, shape: cos.shape, values: {finite: true, min: -4, max: 4}}
  index:
    in: tensor
    dtypes: [INT64]
    rank: [1, 2]
    strided: true
    values: {min: -1, index_below: "block_size * (blocks if is_paged else 1)", duplicates: false}
  kCacheRef:
    inout: tensor
    dtypes: [FLOAT16, BF16, INT8, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    rank: 4
    strided: true
    values: {finite: true}
  ckvCacheRef: {inout: tensor, like: kCacheRef, values: {finite: true}}
  kRopeScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true}
  cKvScaleOptional: {in: tensor, optional: true, like: kRopeScaleOptional}
  kRopeOffsetOptional: {in: tensor, optional: true, like: kRopeScaleOptional}
  cKvOffsetOptional: {in: tensor, optional: true, like: kRopeScaleOptional}
  epsilon: {in: double}
  cacheModeOptional: {in: string, choices: [Norm, PA, PA_BNSD, PA_NZ, PA_BLK_BNSD, PA_BLK_NZ]}
  isOutputKv: {in: bool}
  kRopeOut: {out: tensor, like: kv, dtype: kv.dtype, shape: "kv.shape[:3] + [rope_size]"}
  cKvOut: {out: tensor, like: kv, dtype: kv.dtype, shape: "kv.shape[:3] + [latent_size]"}
errors:
  # The table of parameters calls sin optional, and the results are needed only on request.
  161001: [kv-null, gamma-null, cos-null, index-null, kCacheRef-null, ckvCacheRef-null, results-given]
  161002: ["*-dtype"]
  561002:
    - kv-rank
    - gamma-rank
    - cos-rank
    - index-rank
    - kCacheRef-rank
    - ckvCacheRef-rank
    - sin-shape
    - one-head
    - kv-has-both-parts
    - table-has-tokens
    - index-of-mode
    - caches-of-mode
    - factors-for-each-column
    - gamma-same-dtype
    - cos-same-dtype
    - sin-same-dtype
    - caches-have-dtype-of-kv
    - inputs-have-their-dtypes
    - block-size-aligned
    - tiles-aligned
independent:
  "*": "[] if is_paged else 0"
  gamma: "[]"
  kRopeScaleOptional: "[]"
  cKvScaleOptional: "[]"
  kRopeOffsetOptional: "[]"
  cKvOffsetOptional: "[]"
oracle: >-
  cache_latent.normalise_rotate_store(kv, gamma, cos, sin, index, caches, quantisations, epsilon, block_size, mode,
  isOutputKv and (is_paged or not has_v2))
kernel: >-
  cache_kernel.normalise_rotate_store(kv, gamma, cos, sin, index, caches, quantisations, epsilon, block_size, mode)
example:
  args:
    kv: {shape: [181, 1, 1, 576], dtype: FLOAT16}
    gamma: {shape: [512], dtype: FLOAT16}
    cos: {shape: [181, 1, 1, 64], dtype: FLOAT16}
    sin: {shape: [181, 1, 1, 64], dtype: FLOAT16}
    index: {shape: [181, 1], dtype: INT64}
    kCacheRef: {shape: [181, 1, 1, 64], dtype: FLOAT16}
    ckvCacheRef: {shape: [181, 1, 1, 512], dtype: FLOAT16}
    kRopeScaleOptional: null
    cKvScaleOptional: null
    kRopeOffsetOptional: null
    cKvOffsetOptional: null
    epsilon: 1.0e-5
    cacheModeOptional: Norm
    isOutputKv: false
    kRopeOut: {shape: [181, 1, 1, 64], dtype: FLOAT16}
    cKvOut: {shape: [181, 1, 1, 512], dtype: FLOAT16}
  result: {}  # the page prints none
errata:
  cacheModeOptional: >-
    The page names the modes without their layouts. That of aclnnKvRmsNormRopeCacheV2 has them: PA is PA_BNSD, NZ
    holds a block in runs of 32 bytes, and in a BLK mode an index is the first slot of a block. One
    of its notes gives the BNSD modes those runs too, against its table.
  isOutputKv: The page of V2 gives it no effect with Norm, so there the results are free.
  quantisation: >-
    The page has no formula. That of aclnnKvRmsNormRopeCacheV2 multiplies by the scale, adds the offset, rounds
    and saturates.
earlier:
  "9.1":
    products: [950]
    deterministic: false
    let: {has_v2: false}
    rules:
      quantisation-is-symmetric: null
      quantisation-is-paged: null
      sizes-of-deepseek: null
      table-not-shared: null
      factors-not-shared: null
      factors-have-one-rank: null
      cache-has-batch-of-kv: null
      caches-have-room: null
    allows: {latent-norm-drops-tail: null}
  "9.0":
    params: {cKvScaleOptional: {called: ckvScaleOptional}}
  "8.5": {page: null}
