format: 1
op: aclnnDequantRopeQuantKvcache
extends: aclnn
page: ops-transformer/posembedding/dequant_rope_quant_kvcache/docs/aclnnDequantRopeQuantKvcache.md
header: aclnn_dequant_rope_quant_kvcache.h
products: [a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, INT32, FLOAT], unclear: {a3 a2: [FLOAT]}, rank: [2, 3], strided: true}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos:
    in: tensor
    dtypes: [FLOAT16, BF16]
    rank: [2, 4]
    strided: true
    shape: by_token + ([1] if x.rank == 3 else []) + [head_size]
    values: {min: -4, max: 4}
  sin: {in: tensor, like: cos, dtype: cos.dtype, shape: cos.shape, values: {min: -4, max: 4}}
  kCacheRef: {inout: tensor, dtypes: [INT8], rank: 4, strided: true}
  vCacheRef: {inout: tensor, like: kCacheRef, shape: kCacheRef.shape}
  indices:
    in: tensor
    dtypes: [INT32]
    rank: [1, 2]
    strided: true
    shape: "[tokens if paged else x.shape[0]]"
    values: {index_below: "capacity if paged else kCacheRef.shape[1] - length + 1", duplicates: not paged}
  scaleK: {in: tensor, dtypes: [FLOAT], rank: [1, 2], strided: true, shape: by_head}
  scaleV: {in: tensor, like: scaleK, rank: 2, shape: by_head}
  offsetKOptional: {in: tensor, optional: true, like: scaleV, shape: by_head}
  offsetVOptional: {in: tensor, optional: true, like: scaleV, shape: by_head}
  weightScaleOptional: {in: tensor, optional: true, like: scaleK, rank: 1, shape: "x.shape[-1:]"}
  activationScaleOptional: {in: tensor, optional: true, like: scaleK, rank: 1, shape: "[tokens]"}
  biasOptional:
    {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16, INT32, BF16], rank: 1, strided: true, shape: "x.shape[-1:]"}
  sizeSplits: {in: int_array, length: 3}
  quantModeOptional: {in: string, choices: [static]}
  layoutOptional: {in: string, choices: [BSND]}
  kvOutput: {in: bool}
  cacheModeOptional: {in: string, choices: [contiguous, page]}
  qOut:
    out: tensor
    dtypes: [FLOAT16, BF16]
    rank: [3, 4]
    dtype: cos.dtype
    shape: by_token + [sizeSplits[0] // head_size, head_size]
  kOut: {out: tensor, like: qOut, rank: [1, 4], dtype: cos.dtype, shape: "by_token + by_head if kvOutput else [0]"}
  vOut: {out: tensor, like: kOut, dtype: cos.dtype, shape: "by_token + by_head if kvOutput else [0]"}
let:
  paged: cacheModeOptional == 'page'
  by_token: x.shape[:-1]
  tokens: prod(by_token)
  length: prod(by_token[1:])
  by_head: kCacheRef.shape[2:]
  head_size: kCacheRef.shape[3]
  capacity: prod(kCacheRef.shape[:2])
  quantisations: "[[scaleK, offsetKOptional], [scaleV, offsetVOptional]]"
  factors: "[weightScaleOptional, activationScaleOptional, biasOptional]"
rules:
  splits-are-heads:
    holds: >-
      sum(sizeSplits) == x.shape[-1] and sizeSplits[1:] == [prod(by_head)] * 2 and min(sizeSplits) > 0
      and sizeSplits[0] % head_size == 0
    says: sizeSplits cuts x into whole heads, with those of the caches for keys and values
  row-within-limit:
    holds: x.shape[-1] <= 4096 and x.shape[-1] % 64 == 0
    says: the last axis of x is a multiple of 64, and at most 4,096
    witness: {drawn_size: 64, key_heads: 1, query_heads: 63}
  head-size-is-even:
    holds: head_size % 2 == 0
    says: D is even, since it is rotated
    witness: {drawn_size: 3, key_heads: 1, query_heads: 62}
  tables-have-dtype-of-x:
    holds: x.dtype in [INT32, cos.dtype]
    says: x is INT32, or has the dtype of cos
  integers-have-scale:
    holds: weightScaleOptional is not null
    when: x.dtype == INT32
    says: an INT32 x has weightScaleOptional
    witness: {x.dtype: INT32, weightScaleOptional: "null"}
  caches-have-room:
    holds: capacity >= tokens if paged else kCacheRef.shape[0] >= x.shape[0] and kCacheRef.shape[1] >= length
    says: the caches have a slot for each token, and unless they are paged, a row for each sequence
    witness: {sequences: 3, rows: 1, blocks: 2}
  not-empty: {holds: x.numel > 0, says: x is not empty}
errors:
  161001: [x-null, cos-null, sin-null, "*CacheRef-null", indices-null, "scale*-null", "*Out-null"]
  161002: [x-dtype, cos-dtype, sin-dtype, "*CacheRef-dtype", indices-dtype, "scale*-dtype", "*Optional-dtype",
           qOut-dtype, kOut-dtype, vOut-dtype]
dims:
  batch: x.shape[0]
  length: length
  query_heads: sizeSplits[0] // head_size
  key_heads: by_head[0]
  head_size: head_size
draw:
  cos.dtype: lead.dtype if lead.dtype in [FLOAT16, BF16] else pick([FLOAT16, BF16])
  drawn_size: 64 * size(pick([1, 2]), 21)
  key_heads: size(1, max((4096 // max(drawn_size, 1) - 1) // 2, 1))
  query_heads: size(1, max(4096 // max(drawn_size, 1) - 2 * key_heads, 1))
  sizeSplits: "[drawn_size * one for one in [query_heads, key_heads, key_heads]]"
  sequences: size()
  x: "[sequences] + ([size()] if lead.rank == 3 else []) + [sum(sizeSplits)]"
  rows: size(pick([1, 1, 16])) + (0 if paged else length - 1)
  blocks: (ceil_div(tokens, max(rows, 1)) if paged else sequences) + size() - 1
  kCacheRef: "[blocks, rows, key_heads, drawn_size]"
  weightScaleOptional: x.shape[-1:] if lead.dtype == INT32 or chance(0.2) else null
data: cache_qkv.telling_dequantised(x, kCacheRef, paged, quantisations, factors)
oracle: >-
  cache_qkv.dequantised(x, cos, sin, [kCacheRef, vCacheRef], indices, quantisations, factors, sizeSplits, paged,
  kvOutput)
kernel: >-
  cache_qkv_kernel.dequantised(x, cos, sin, [kCacheRef, vCacheRef], indices, quantisations, factors, sizeSplits,
  paged, kvOutput)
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
  latent-offset-before-scale: specialised-path
  qkv-scale-of-first-head: specialised-path
  qkv-activation-of-first-token: specialised-path
  codes-truncated: precision
  codes-not-saturated: special-values
allows:
  single-element crash-on-one-element column-path: {says: a row of x is a multiple of 64}
example:
  args:
    x: {shape: [320, 1, 1280], dtype: INT32}
    cos: {shape: [320, 1, 1, 128], dtype: FLOAT16}
    sin: {shape: [320, 1, 1, 128], dtype: FLOAT16}
    kCacheRef: {shape: [320, 4, 1, 128], dtype: INT8}
    vCacheRef: {shape: [320, 4, 1, 128], dtype: INT8}
    indices: {shape: [320], dtype: INT32}
    scaleK: {shape: [1, 128], dtype: FLOAT}
    scaleV: {shape: [1, 128], dtype: FLOAT}
    offsetKOptional: {shape: [1, 128], dtype: FLOAT}
    offsetVOptional: {shape: [1, 128], dtype: FLOAT}
    weightScaleOptional: {shape: [1280], dtype: FLOAT}
    activationScaleOptional: {shape: [320], dtype: FLOAT}
    biasOptional: {shape: [1280], dtype: FLOAT}
    sizeSplits: [1024, 128, 128]
    quantModeOptional: static
    layoutOptional: BSND
    kvOutput: true
    cacheModeOptional: contiguous
    qOut: {shape: [320, 1, 8, 128], dtype: FLOAT16}
    kOut: {shape: [320, 1, 1, 128], dtype: FLOAT16}
    vOut: {shape: [320, 1, 1, 128], dtype: FLOAT16}
  result: {}  # the page prints none
errata:
  x.dtypes: The table has FLOAT32, which no cos can match, where the constraints and the example have INT32.
  kCacheRef.rank: The column says 2 to 3, beside a shape of four axes.
  kCacheRef: Its first axis is to be longer than that of x, but the example's is as long.
  scaleK: Its row repeats the shape of indices. It is like scaleV.
  example: Its scales, offsets and bias lack the shapes of the table. Ours have them, beside shorter caches.
  formulas: >-
    Dequant and Quant are only named. So the bias may come before or after the scales, and the caches' scales may
    divide or multiply. ApplyRotaryPosEmb rotates halves, as that operator does.
earlier:
  "9.0":
    errata: {scaleK.dtypes: "Its row repeats the dtype of indices too. The example has FLOAT."}
  "8.5":
    params:
      kCacheRef vCacheRef: {strided: false}
      scaleK: {rank: 2}
      biasOptional: {lacks: {a3 a2: [BF16, INT32]}}
