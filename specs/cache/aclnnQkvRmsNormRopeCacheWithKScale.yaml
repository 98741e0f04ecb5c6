format: 1
op: aclnnQkvRmsNormRopeCacheWithKScale
extends: aclnn
page: ops-transformer/posembedding/qkv_rms_norm_rope_cache_with_k_scale/docs/aclnnQkvRmsNormRopeCacheWithKScale.md
header: aclnn_qkv_rms_norm_rope_cache_with_k_scale.h
products: [950]
params:
  qkv: {in: tensor, dtypes: [BF16], rank: 3}
  qGamma: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "[128]"}
  kGamma: {in: tensor, like: qGamma, shape: "[128]"}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cosSin: {in: tensor, dtypes: [FLOAT], rank: 2, values: {min: -4, max: 4}}
  slotMapping:
    {in: tensor, dtypes: [INT32], rank: 1, shape: "[tokens]", values: {index_below: capacity, duplicates: false}}
  kCacheRef: {inout: tensor, dtypes: [FLOAT8_E4M3FN, INT8], rank: 4, strided: true}
  vCacheRef: {inout: tensor, dtypes: [FLOAT8_E4M3FN], rank: 4, strided: true, shape: kCacheRef.shape}
  kScaleCacheRef: {inout: tensor, dtypes: [FLOAT], rank: 4, strided: true, shape: "kCacheRef.shape[:3] + [1]"}
  queryStartLocOptional: {in: tensor, optional: true, like: slotMapping}
  seqLensOptional: {in: tensor, optional: true, like: slotMapping}
  rotationOptional: {in: tensor, dtypes: [BF16], rank: 2, shape: "[128, 128]"}
  vScaleOptional: {in: tensor, dtypes: [FLOAT], rank: [1, 2], shape: "headNums[2:] + ([128] if multimodal else [])"}
  mropePositionOptional:
    {in: tensor, optional: true, dtypes: [INT32], rank: 2, shape: "[tokens, 3]", values: {index_below: table_length}}
  headNums: {in: int_array, length: 3}
  layoutQkv: {in: string, optional: true, choices: [TND, NTD, ""]}
  layoutQOut: {in: string, optional: true, choices: [TND, NTD, ""]}
  epsilon: {in: float}
  mropeSectionOptional: {in: int_array, optional: true}
  qQuantMode: {in: string, optional: true, choices: [PerTokenPerHead, NoQuant, ""]}
  qOut: {out: tensor, dtypes: [FLOAT8_E4M3FN, BF16], rank: 3, shape: "by_query + [128]"}
  qScaleOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: by_query}
let:
  heads_first: "[layoutQkv == 'NTD', layoutQOut != 'TND']"
  tokens: qkv.shape[1 if heads_first[0] else 0]
  by_query: "[headNums[0], tokens] if heads_first[1] else [tokens, headNums[0]]"
  capacity: kCacheRef.shape[0] * kCacheRef.shape[2]
  table_length: cosSin.shape[0]
  caches: "[kCacheRef, vCacheRef, kScaleCacheRef]"
  cache_strides: "[one.strides or [prod(one.shape[at:]) for at in [1, 2, 3, 4]] for one in caches]"
  where: "[queryStartLocOptional, seqLensOptional, mropePositionOptional]"
  sections: mropeSectionOptional if mropeSectionOptional is not null and len(mropeSectionOptional) > 0 else null
  multimodal: mropePositionOptional is not null
  rope_tensors: "[queryStartLocOptional, seqLensOptional, qScaleOptional]"
rules:
  rope-has-its-tensors:
    holds: all(one is not null for one in rope_tensors)
    when: not multimodal
    says: RoPE has queryStartLocOptional, seqLensOptional and qScaleOptional
  one-scenario:
    holds: >-
      sections is not null and all(one is null for one in rope_tensors) and qQuantMode == 'NoQuant'
      and qOut.dtype == BF16 if multimodal else
      sections is null and qQuantMode != 'NoQuant' and qOut.dtype == FLOAT8_E4M3FN
      and all(one is not null for one in rope_tensors)
    says: the positions, qQuantMode, qOut and qScaleOptional are all those of RoPE, or all those of M-RoPE
  keys-of-scenario:
    holds: kCacheRef.dtype == (INT8 if multimodal else FLOAT8_E4M3FN)
    says: kCacheRef is INT8 for M-RoPE, and else FLOAT8_E4M3FN
  layouts-go-together:
    holds: not any(heads_first) if multimodal else heads_first != [true, false]
    says: NTD does not become TND, and M-RoPE has only TND
  heads-listed:
    holds: 0 < headNums[0] <= 64 and headNums[0] == 8 * headNums[1] and headNums[1] == headNums[2]
    says: there are at most 64 heads of queries, and an eighth as many of keys and of values
    witness: {key_heads: 9}
  shapes-have-heads:
    holds: >-
      removed(qkv.shape, 1 if heads_first[0] else 0) == [sum(headNums), 128] and cosSin.shape[1] == 128
      and [kCacheRef.shape[1], kCacheRef.shape[3]] == [headNums[1], 128]
    says: qkv and kCacheRef have the heads of headNums, and they and cosSin a D of 128
  start-for-each-sequence:
    holds: queryStartLocOptional.shape == [seqLensOptional.numel + 1]
    when: queryStartLocOptional is not null and seqLensOptional is not null
    says: queryStartLocOptional is one longer than seqLensOptional
  sections-within-lanes:
    holds: len(sections) == 3 and min(sections) >= 0 and max(sections[1:]) <= 21
    when: sections is not null
    says: mropeSectionOptional has three lengths, of which the last two are at most 21
    witness: {wants_sections: "true", mropeSectionOptional: "pick([[16, 22, 21], [32, 16], [-1, 8, 8]])"}
  sections-within-half:
    holds: sum(sections) <= 64
    when: sections is not null
    says: mropeSectionOptional adds up to at most 64
    witness: {wants_sections: "true", mropeSectionOptional: "[23, 21, 21]"}
  cache-strides:
    holds: >-
      all(min(one) > 0 and one[3] == 1 for one in cache_strides)
      and min(cache_strides[0][1:3]) >= 128 and cache_strides[0] == cache_strides[1]
    when: not all(one.contiguous for one in caches)
    says: the caches end with the stride 1, and those of keys and values have the same strides and whole heads
    witness: {kCacheRef.strides: "[rows * key_heads * 256, rows * 256, 256, 2]"}
  not-empty:
    holds: all(one is null or one.numel > 0 for one in [qkv, cosSin] + caches + where)
    says: no tensor is empty
  tokens-have-room:
    holds: tokens <= capacity and (seqLensOptional is null or tokens <= seqLensOptional.numel * table_length)
    says: each token can have a slot and a position
    witness: {count: 5, rows: 2, blocks: 2}
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
  executor-is-made: {untestable: only a failure within the library gives it}
  graph-is-built: {untestable: only a failure within the library gives it}
errors:
  161001: ["*-null", rope-has-its-tensors]
  161002: ["*-dtype", "*-format", "*-rank-m*", "*-shape", headNums-length, "layout*-choice", not-empty, one-scenario,
           layouts-go-together, heads-listed, shapes-have-heads, start-for-each-sequence, sections-within-lanes,
           cache-strides, qQuantMode-choice]
  561101: [executor-is-made]
  561103: [graph-is-built]
dims:
  tokens: tokens
  key_heads: headNums[1]
  slots: capacity
  table_length: table_length
draw:
  wants_sections: chance(0.5)
  kCacheRef.dtype: INT8 if wants_sections else FLOAT8_E4M3FN
  qOut.dtype: BF16 if wants_sections else FLOAT8_E4M3FN
  layoutQOut: "'TND' if wants_sections else pick(['TND', 'TND', 'NTD', 'NTD', '', null])"
  layoutQkv: pick(['TND', 'TND', '', null] + ([] if layoutQOut == 'TND' else ['NTD'] * 3))
  qQuantMode: "'NoQuant' if wants_sections else pick(['PerTokenPerHead', 'PerTokenPerHead', '', null])"
  key_heads: size(1, 8)
  headNums: "[8 * key_heads, key_heads, key_heads]"
  count: size()
  qkv: "([sum(headNums), count] if heads_first[0] else [count, sum(headNums)]) + [128]"
  sequences: between(1, max(min(count, 40), 1))
  cosSin: "[ceil_div(count, sequences) + size(pick([1, 16])) - 1, 128]"
  rows: size(pick([1, 1, 16]))
  blocks: ceil_div(count, max(rows, 1)) + size() - 1
  kCacheRef: "[blocks, key_heads, rows, 128]"
  queryStartLocOptional: null if wants_sections else [sequences + 1]
  seqLensOptional: null if wants_sections else [sequences]
  mropePositionOptional: "[count, 3] if wants_sections else null"
  mropeSectionOptional: >-
    pick([[24, 20, 20], [between(0, 22), between(0, 21), between(0, 21)]] if wants_sections else [null, []])
  qScaleOptional: null if wants_sections else by_query
  epsilon: pick([1e-6, 1e-6, 1e-5, 1e-3, 0.5])
data: cache_scaled.telling_inputs(tokens, kCacheRef, cosSin, seqLensOptional, vScaleOptional)
oracle: >-
  cache_scaled.store(qkv, [qGamma, kGamma], cosSin, slotMapping, caches, where, rotationOptional, vScaleOptional,
  headNums, heads_first, epsilon, sections)
kernel: >-
  cache_qkv_kernel.with_scales(qkv, [qGamma, kGamma], cosSin, slotMapping, caches, where, rotationOptional,
  vScaleOptional, headNums, heads_first, epsilon, sections)
faults:
  rotary-sine-negated: specialised-path
  rotary-last-tile-keeps-table: tail
  rotary-matrix-transposed: specialised-path
  rotary-sections-alternate-to-the-end: tail
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-heads-first-as-plain: specialised-path
  cache-tokens-past-even-share-lost: tail
  cache-rest-of-block-cleared: tail
  latent-epsilon-outside-root: precision
  qkv-key-has-gamma-of-query: specialised-path
  qkv-scale-of-first-head: specialised-path
  qkv-positions-start-at-0: specialised-path
  codes-truncated: precision
  maximum-without-abs: special-values
  scale-for-one-more-code: precision
allows:
  single-element crash-on-one-element tail-unwritten input-tail-unread column-path: {says: D is 128}
example:
  args:
    qkv: {shape: [4, 20, 128], dtype: BF16}
    qGamma: {shape: [128], dtype: FLOAT}
    kGamma: {shape: [128], dtype: FLOAT}
    cosSin: {shape: [16, 128], dtype: FLOAT}
    slotMapping: {shape: [4], dtype: INT32, data: [0, 1, 2, 3]}
    kCacheRef: {shape: [1, 2, 16, 128], dtype: FLOAT8_E4M3FN}
    vCacheRef: {shape: [1, 2, 16, 128], dtype: FLOAT8_E4M3FN}
    kScaleCacheRef: {shape: [1, 2, 16, 1], dtype: FLOAT}
    queryStartLocOptional: {shape: [2], dtype: INT32, data: [0, 4]}
    seqLensOptional: {shape: [1], dtype: INT32, data: [4]}
    rotationOptional: {shape: [128, 128], dtype: BF16}
    vScaleOptional: {shape: [2], dtype: FLOAT}
    mropePositionOptional: null
    headNums: [16, 2, 2]
    layoutQkv: TND
    layoutQOut: TND
    epsilon: 1.0e-6
    mropeSectionOptional: null
    qQuantMode: PerTokenPerHead
    qOut: {shape: [4, 16, 128], dtype: FLOAT8_E4M3FN}
    qScaleOptional: {shape: [4, 16], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  scenario: A tensor that RoPE lacks is both a null pointer and a wrong combination. Either status is right.
earlier:
  "9.1": {page: null}
