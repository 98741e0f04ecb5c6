# The tokens of latent attention, which are normalised, rotated and stored in two caches.
format: 1
extends: aclnn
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
  heads: kv.shape[1] if apart else 1
  widths: "[rope_size, latent_size]"
  quantisations: "[[kRopeScaleOptional, kRopeOffsetOptional], [cKvScaleOptional, cKvOffsetOptional]]"
  small_floats: "[HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]"
  # Since 9.2 the page of aclnnKvRmsNormRopeCacheV2 describes these calls too, and allows fewer.
  has_v2: true
  apart: false  # whether kv is all key, and the value has a tensor of its own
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
  one-head: {holds: "kv.shape[1] == 1", when: not apart, says: the N of kv is 1}
  kv-has-both-parts:
    holds: kv.shape[3] == latent_size + rope_size and rope_size % 2 == 0
    when: not apart
    says: the D of kv is Dv of gamma and Dk of cos together, and Dk is even
  table-has-tokens:
    holds: cos.shape[:3] in [[batch, heads, length], [batch, heads, 1]]
    says: cos is (B, N, S, Dk) or (B, N, 1, Dk)
  index-of-mode:
    holds: >-
      index.shape == ([batch * (ceil_div(length, block_size) if by_block else length)] if is_paged else
                      [batch, length])
    when: is_paged or mode == 'Norm'
    says: index is (B, S) for Norm, and else has an element for each token or for each block of a sequence
  caches-of-mode:
    holds: >-
      all(cache.shape == ([blocks, block_size, heads, width] if is_paged else [blocks, heads, block_size, width])
          for cache, width in zip(caches, widths))
    when: is_paged or mode == 'Norm'
    says: the caches are (blocks, block size, N, D), or (B, N, S, D) for Norm, with Dk and with Dv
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
  inputs-have-their-dtypes:  # both 161002 and 561002 have a row for the dtypes of these
    holds: >-
      kv.dtype in [BF16, FLOAT16] and index.dtype == INT64 and all(one.dtype == FLOAT for one in factors)
      and all(cache.dtype in [BF16, FLOAT16, INT8] + small_floats * (product == '950') for cache in caches)
    says: kv, index, the caches, the scales and the offsets have dtypes that the page lists
  scale-for-each-quantised-cache:
    holds: >-
      all((pair[0] is not null) == (item_size(cache) == 1) and (pair[1] is null or pair[0] is not null)
          for cache, pair in zip(caches, quantisations))
    says: just the quantised caches have a scale, and only those may have an offset
  factors-for-each-column:
    holds: >-
      all(one is null or one.shape in ([[heads, width]] if apart else [[1, width], [width], [1]])
          for pair, width in zip(quantisations, widths) for one in pair)
    says: a scale or an offset is (N, D), or for a latent also (D) or (1)
  quantisation-is-symmetric:
    holds: all(offset is null for _, offset in quantisations)
    when: not apart
    products: [a3, a2]
    says: there is no offset, which the page of V2 ignores here
    witness: {codes: "[true, true]", asymmetric: "true"}
  quantisation-is-paged:
    holds: is_paged or all(scale is null for scale, _ in quantisations)
    when: not apart
    products: [a3, a2]
    says: Norm is not quantised, as the page of V2 demands
    witness: {codes: "[true, true]", cacheModeOptional: "'Norm'"}
  sizes-of-deepseek:
    holds: widths == [64, 512]
    when: not apart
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
compared: [quantisation-is-paged, sizes-of-deepseek, table-not-shared, factors-not-shared,
           factors-have-one-rank, cache-has-batch-of-kv]
dims:
  batch: batch
  length: length
  latent_size: latent_size
  rope_size: rope_size
  slots: block_size * (blocks if is_paged else 1)
draw:
  separate: false
  drawn_heads: 1
  codes: pick([[false, false]] * 5 + [[true, true], [true, true], [false, true], [true, false]])
  kCacheRef.dtype: INT8 if codes[0] else lead.dtype
  ckvCacheRef.dtype: INT8 if codes[1] else lead.dtype
  quantised: "[dtype_of('kCacheRef') == INT8, dtype_of('ckvCacheRef') == INT8]"
  cacheModeOptional: >-
    pick(['PA', 'PA_BNSD', 'PA_NZ', 'PA_BLK_BNSD', 'PA_BLK_NZ']
         + ['Norm'] * (2 if product == '950' or separate or not any(quantised) else 0))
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
  cache_axes: "[drawn_blocks, rows, drawn_heads] if is_paged else [drawn_blocks, drawn_heads, rows]"
  kv: "[sequences, 1, steps, sum(drawn_widths)]"
  gamma: drawn_widths[1:]
  table_steps: pick([steps, steps, steps, 1]) if may_share_table else steps
  cos: "[sequences, 1, table_steps, drawn_widths[0]]"
  index: "[sequences * (ceil_div(steps, rows) if by_block else steps)] if is_paged else [sequences, steps]"
  kCacheRef: cache_axes + drawn_widths[:1]
  ckvCacheRef: cache_axes + drawn_widths[1:]
  factor_form: pick([0, 0, 1] if is_narrow else [0, 0, 1, 2])
  factor_shapes: >-
    [[[width], [drawn_heads, width], [1]][1 if separate else factor_form] if one else null
     for one, width in zip(quantised, drawn_widths)]
  asymmetric: (product == '950' or separate) and maybe(maybe(true))
  kRopeScaleOptional: factor_shapes[0]
  cKvScaleOptional: factor_shapes[1]
  kRopeOffsetOptional: factor_shapes[0] if asymmetric else null
  cKvOffsetOptional: factor_shapes[1] if asymmetric else null
  epsilon: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.5])
data: >-
  cache_latent.telling_inputs(index, blocks, block_size, mode, kRopeScaleOptional=kRopeScaleOptional,
  cKvScaleOptional=cKvScaleOptional, kRopeOffsetOptional=kRopeOffsetOptional, cKvOffsetOptional=cKvOffsetOptional)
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
