format: 1
op: aclnnKvRmsNormRopeCache
extends: aclnn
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
let:
  mode: cacheModeOptional
  is_paged: mode in ['PA', 'PA_BNSD', 'PA_NZ', 'PA_BLK_BNSD', 'PA_BLK_NZ']
  is_tiled: mode in ['PA_NZ', 'PA_BLK_NZ']
  by_block: mode in ['PA_BLK_BNSD', 'PA_BLK_NZ']
  batch: kv.shape[0]
  length: kv.shape[2]
  latent_size: gamma.shape[0]
  rope_size: cos.shape[3]
  blocks: kCacheRef.shape[0]
  block_size: kCacheRef.shape[1 if is_paged else 2]
  caches: "[kCacheRef, ckvCacheRef]"
  widths: "[rope_size, latent_size]"
  quantisations: "[[kRopeScaleOptional, kRopeOffsetOptional], [cKvScaleOptional, cKvOffsetOptional]]"
  small_floats: "[HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]"
  # Since 9.2 the page of aclnnKvRmsNormRopeCacheV2 describes these calls too, and allows fewer.
  has_v2: true
  is_narrow: has_v2 and product != '950'
  factors: "[one for pair in quantisations for one in pair if one is not null]"
  may_share_table: >-
    not is_narrow or mode == 'Norm' or (mode == 'PA' and all(item_size(x) > 1 for x in caches))
left_out:
  small-floats:
    when: kCacheRef.dtype in small_floats or ckvCacheRef.dtype in small_floats
    products: [950]
    says: caches of 8-bit floats, for whose quantisation no page has a formula
rules:
  one-head: {holds: "kv.shape[1] == 1", says: the N of kv is 1}
  kv-has-both-parts:
    holds: kv.shape[3] == latent_size + rope_size and rope_size % 2 == 0
    says: the D of kv is Dv of gamma and Dk of cos together, and Dk is even
  table-has-tokens:
    holds: cos.shape[:3] in [[batch, 1, length], [batch, 1, 1]]
    says: cos is (B, 1, S, Dk) or (B, 1, 1, Dk)
  index-of-mode:
    holds: >-
      index.shape == ([batch * (ceil_div(length, block_size) if by_block else length)] if is_paged else
                      [batch, length])
    when: is_paged or mode == 'Norm'
    says: index is (B, S) for Norm, and else has an element for each token or for each block of a sequence
  caches-of-mode:
    holds: >-
      all(cache.shape == ([blocks, block_size, 1, width] if is_paged else [blocks, 1, block_size, width])
          for cache, width in zip(caches, widths))
    when: is_paged or mode == 'Norm'
    says: the caches are (blocks, block size, 1, D), or (B, 1, S, D) for Norm, with Dk and with Dv
  cache-for-each-sequence:
    holds: is_paged or blocks >= batch
    says: for Norm, the caches have at least the B of kv
    witness: {cacheModeOptional: "'Norm'", sequences: 3, drawn_blocks: 2}
  block-size-aligned:
    holds: all(block_size * item_size(cache) % 32 == 0 for cache in caches)
    when: is_paged
    says: the block size is a multiple of 32 bytes in the dtype of each cache
  tiles-aligned:
    holds: all(width * item_size(cache) % 32 == 0 for cache, width in zip(caches, widths))
    when: is_tiled
    says: for NZ, Dk and Dv are multiples of 32 bytes in the dtype of their caches
    witness: {cacheModeOptional: "'PA_NZ'", drawn_widths: "pick([[72, 512], [64, 520]])"}
  tiles-are-contiguous:
    holds: all(cache.contiguous for cache in caches)
    when: is_tiled
    says: an NZ cache is contiguous, since the page does not say what its strides would mean
    witness: {cacheModeOptional: "'PA_NZ'", kCacheRef.strides: "[262144, 1024, 1024, 1]"}
  caches-have-dtype-of-kv:
    holds: all(cache.dtype == kv.dtype or item_size(cache) == 1 for cache in caches)
    says: a cache that is not quantised has the dtype of kv
  scale-for-each-quantised-cache:
    holds: >-
      all((pair[0] is not null) == (item_size(cache) == 1) and (pair[1] is null or pair[0] is not null)
          for cache, pair in zip(caches, quantisations))
    says: just the quantised caches have a scale, and only those may have an offset
  factors-for-each-column:
    holds: >-
      all(one is null or one.shape in [[1, width], [width], [1]]
          for pair, width in zip(quantisations, widths) for one in pair)
    says: a scale or an offset is (1, D), (D) or (1)
  quantisation-is-symmetric:
    holds: all(offset is null for _, offset in quantisations)
    products: [a3, a2]
    says: there is no offset, which the page of V2 ignores here
    witness: {codes: "[true, true]", asymmetric: "true"}
  quantisation-is-paged:
    holds: is_paged or all(scale is null for scale, _ in quantisations)
    products: [a3, a2]
    says: Norm is not quantised, as the page of V2 demands
    witness: {codes: "[true, true]", cacheModeOptional: "'Norm'"}
  sizes-of-deepseek:
    holds: widths == [64, 512]
    says: Dk is 64 and Dv is 512, as the page of V2 demands
    witness: {drawn_widths: any_widths}
  table-not-shared:
    holds: may_share_table or cos.shape[2] == length
    products: [a3, a2]
    says: cos has the S of kv, unless the mode is Norm or an unquantised PA, as the page of V2 demands
    witness: {cacheModeOptional: "'PA_BNSD'", steps: 3, table_steps: 1}
  factors-not-shared:
    holds: all(one.shape != [1] for one in factors)
    products: [a3, a2]
    says: no scale or offset is (1), as the page of V2 demands
    witness: {codes: "[true, true]", factor_form: 2}
  factors-have-one-rank:
    holds: same([one.rank for one in factors])
    says: the scales and offsets have one rank, as the page of V2 demands
    witness: {codes: "[true, true]", factor_form: 0, cKvScaleOptional: "[1, latent_size]"}
  cache-has-batch-of-kv:
    holds: is_paged or blocks <= batch
    says: for Norm, the caches have no more than the B of kv, as the page of V2 demands
    witness: {cacheModeOptional: "'Norm'", drawn_blocks: sequences + 1}
  caches-have-room:
    holds: "blocks >= length // block_size * batch if is_paged else block_size >= length"
    says: the caches have the S of kv, or a block for each whole one of a sequence, as the page of V2 demands
    witness: {cacheModeOptional: "'Norm'", steps: 3, rows: 2}
  not-empty:
    holds: all(x.numel > 0 for x in [kv, gamma, cos, index] + caches)
    says: no input is empty
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
  results-given:
    holds: kRopeOut is not null and cKvOut is not null
    when: isOutputKv
    says: with isOutputKv, kRopeOut and cKvOut are not null
    witness: {isOutputKv: "true", kRopeOut: "null"}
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
    - block-size-aligned
    - tiles-aligned
compared: [quantisation-is-paged, sizes-of-deepseek, table-not-shared, factors-not-shared,
           factors-have-one-rank, cache-has-batch-of-kv]
dims:
  batch: batch
  length: length
  latent_size: latent_size
  rope_size: rope_size
  slots: block_size * (blocks if is_paged else 1)
draw:
  codes: pick([[false, false]] * 5 + [[true, true], [true, true], [false, true], [true, false]])
  kCacheRef.dtype: INT8 if codes[0] else lead.dtype
  ckvCacheRef.dtype: INT8 if codes[1] else lead.dtype
  quantised: "[dtype_of('kCacheRef') == INT8, dtype_of('ckvCacheRef') == INT8]"
  cacheModeOptional: >-
    pick(['PA', 'PA_BNSD', 'PA_NZ', 'PA_BLK_BNSD', 'PA_BLK_NZ']
         + ['Norm'] * (2 if product == '950' or not any(quantised) else 0))
  runs: "[32 if one else 16 for one in quantised]"
  any_widths: "[(runs[0] if is_tiled else 2) * size(), (runs[1] if is_tiled else 1) * size()]"
  drawn_widths: "[64, 512] if has_v2 or chance(0.4) else any_widths"
  sequences: size()
  paged_rows: max(runs) * pick([1, 1, 1, 2, 3, 128 // max(runs)])
  steps: size() + (pick([0, paged_rows]) if by_block else 0)
  spare: size() - 1
  rows: paged_rows if is_paged else steps + spare
  drawn_blocks: >-
    sequences + (0 if has_v2 else pick([0, 0, 0, 1])) if not is_paged else
    spare + (sequences * ceil_div(steps, rows) if by_block else ceil_div(sequences * steps, rows))
  cache_axes: "[drawn_blocks, rows, 1] if is_paged else [drawn_blocks, 1, rows]"
  kv: "[sequences, 1, steps, sum(drawn_widths)]"
  gamma: drawn_widths[1:]
  table_steps: pick([steps, steps, steps, 1]) if may_share_table else steps
  cos: "[sequences, 1, table_steps, drawn_widths[0]]"
  index: "[sequences * (ceil_div(steps, rows) if by_block else steps)] if is_paged else [sequences, steps]"
  kCacheRef: cache_axes + drawn_widths[:1]
  ckvCacheRef: cache_axes + drawn_widths[1:]
  factor_form: pick([0, 0, 1] if is_narrow else [0, 0, 1, 2])
  factor_shapes: >-
    [[[width], [1, width], [1]][factor_form] if one else null for one, width in zip(quantised, drawn_widths)]
  asymmetric: product == '950' and maybe(maybe(true))
  kRopeScaleOptional: factor_shapes[0]
  cKvScaleOptional: factor_shapes[1]
  kRopeOffsetOptional: factor_shapes[0] if asymmetric else null
  cKvOffsetOptional: factor_shapes[1] if asymmetric else null
  epsilon: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.5])
data: >-
  cache_latent.telling_inputs(index, blocks, block_size, mode, kRopeScaleOptional=kRopeScaleOptional,
  cKvScaleOptional=cKvScaleOptional, kRopeOffsetOptional=kRopeOffsetOptional, cKvOffsetOptional=cKvOffsetOptional)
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
faults:
  rotary-pairs-not-gathered: specialised-path
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-table-of-first-batch: specialised-path
  rotary-last-tile-keeps-table: tail
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-nz-as-plain: specialised-path
  cache-nz-run-of-16: specialised-path
  cache-skipped-row-to-slot-0: special-values
  cache-skipped-row-to-last-slot: special-values
  cache-stops-at-skipped-row: special-values
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  latent-norm-over-whole-row: specialised-path
  latent-norm-drops-tail: tail
  latent-epsilon-outside-root: precision
  latent-sequences-a-length-apart: specialised-path
  latent-last-partial-block-lost: tail
  latent-skipped-row-not-given: special-values
  latent-first-scale-for-all: specialised-path
  latent-offset-before-scale: specialised-path
  codes-truncated: precision
  codes-not-saturated: special-values
allows:
  crash-on-one-element: {says: kv holds a latent and at least a pair}
  latent-norm-drops-tail: {says: Dv is 512}
  latent-offset-before-scale: {says: only 950 has a formula with offsets, products: [a3, a2]}
  "zeros-if-*rope_size* tail-unwritten input-tail-unread": {says: Dk is 64 and Dv is 512}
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
