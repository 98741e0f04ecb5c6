format: 1
op: aclnnUndGenQkvRmsNormRopeCache
extends: aclnn
page: ops-transformer/posembedding/und_gen_qkv_rms_norm_rope_cache/docs/aclnnUndGenQkvRmsNormRopeCache.md
header: aclnn_und_gen_qkv_rms_norm_rope_cache.h
products: [950]
params:
  undQkv: {in: tensor, dtypes: [BF16], rank: 3, strided: true}
  undWeightsQ: {in: tensor, like: undQkv, rank: 1, shape: "[128]"}
  undWeightsK: {in: tensor, like: undWeightsQ, shape: "[128]"}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cosSinCache: {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, values: {min: -4, max: 4}}
  kCacheRef: {inout: tensor, dtypes: [BF16], rank: 4}
  vCacheRef: {inout: tensor, like: kCacheRef, shape: "kCacheRef.shape[:2] + [numHeadsV, 128]"}
  slotMapping:
    in: tensor
    dtypes: [INT64]
    rank: 1
    strided: true
    shape: "[tokens]"
    values: {index_below: capacity, duplicates: false}
  positions: {in: tensor, like: slotMapping, rank: 2, shape: "[3, tokens]", values: {index_below: table_length}}
  genQkvOptional: {in: tensor, optional: true, like: undQkv}
  genWeightsQOptional: {in: tensor, optional: true, like: undWeightsQ, shape: "[128]"}
  genWeightsKOptional: {in: tensor, optional: true, like: undWeightsQ, shape: "[128]"}
  catIndicesOptional: {in: tensor, optional: true, like: slotMapping, shape: "[tokens]", values: {index_below: tokens}}
  numHeadsQ: {in: int64}
  numHeadsK: {in: int64}
  numHeadsV: {in: int64}
  normEps: {in: double}
  mropeSection: {in: int_array, optional: true}
  qOut: {out: tensor, like: undQkv, strided: false, shape: "[tokens, numHeadsQ, 128]"}
let:
  stages: "[undQkv] + ([] if genQkvOptional is null else [genQkvOptional])"
  gammas: "[[undWeightsQ, undWeightsK], [genWeightsQOptional, genWeightsKOptional]]"
  heads: "[numHeadsQ, numHeadsK, numHeadsV]"
  tokens: sum(one.shape[0] for one in stages)
  capacity: prod(kCacheRef.shape[:2])
  table_length: cosSinCache.shape[0]
rules:
  second-stage-has-weights:
    holds: genWeightsQOptional is not null and genWeightsKOptional is not null
    when: genQkvOptional is not null
    says: genQkvOptional comes with both its weights
  both-stages-given:
    holds: genQkvOptional is not null and catIndicesOptional is not null
    says: genQkvOptional and catIndicesOptional are not null
  heads-listed:
    holds: heads in [[8, 1, 1], [16, 2, 2]]
    says: the heads are 8, 1 and 1, or 16, 2 and 2
    witness: {numHeadsK: 3}
  stages-have-heads:
    holds: all(one.shape[0] > 0 and one.shape[1:] == [sum(heads), 128] for one in stages)
    says: each stage has tokens, with all the heads and a D of 128
  table-has-rows: {holds: "table_length > 0 and cosSinCache.shape[1] == 128", says: cosSinCache has rows of 128}
  cache-has-heads: {holds: "kCacheRef.shape[2:] == [numHeadsK, 128]", says: kCacheRef has the heads of the keys}
  slot-for-each-token:
    holds: capacity >= tokens
    says: the caches have a slot for each token
    witness: {kCacheRef: "[1, 1, numHeadsK, 128]"}
  epsilon-positive: {holds: normEps > 0, says: normEps is positive}
  sections-within-half:
    holds: len(mropeSection) == 3 and min(mropeSection) >= 0 and sum(mropeSection) <= 64
    when: mropeSection is not null and len(mropeSection) > 0
    says: mropeSection is empty, or three lengths that add up to at most 64
    witness: {mropeSection: "pick([[24, 21, 20], [32, 32]])"}
  executor-is-made: {untestable: only a failure within the library gives it}
errors:  # by the page, all other mistakes fail only in the second phase
  161001: ["*-null", second-stage-has-weights]
  161002: [kCacheRef-contiguous, vCacheRef-contiguous]
  561101: [executor-is-made]
dims:
  first_tokens: undQkv.shape[0]
  tokens: tokens
  slots: capacity
  table_length: table_length
draw:
  numHeadsK: pick([1, 2])
  numHeadsV: numHeadsK
  numHeadsQ: 8 * numHeadsK
  undQkv: "[size(), sum(heads), 128]"
  genQkvOptional: "[size(), sum(heads), 128]"
  genWeightsQOptional: "[128]"
  genWeightsKOptional: "[128]"
  catIndicesOptional: "[tokens]"
  cosSinCache: "[size(pick([1, 24, 24])), 128]"
  rows: size(pick([1, 1, 16, 100]))
  kCacheRef: "[ceil_div(tokens, max(rows, 1)) + size() - 1, rows, numHeadsK, 128]"
  normEps: pick([1e-6, 1e-6, 1e-5, 1e-3, 0.5])
  height: between(0, 40)
  mropeSection: pick([null, [], [16, 16, 16], [24, 20, 20]] + [[0, height, between(0, 64 - height)]] * 3)
data: cache_qkv.telling_order(tokens, kCacheRef)
oracle: >-
  cache_qkv.of_two_stages(stages, gammas, cosSinCache, [kCacheRef, vCacheRef], slotMapping, positions,
  catIndicesOptional, heads, normEps, mropeSection)
kernel: >-
  cache_qkv_kernel.of_two_stages(stages, gammas, cosSinCache, [kCacheRef, vCacheRef], slotMapping, positions,
  catIndicesOptional, heads, normEps, mropeSection)
faults:
  rotary-sine-negated: specialised-path
  rotary-last-tile-keeps-table: tail
  cache-block-and-offset-swapped: specialised-path
  cache-offset-by-mask: specialised-path
  cache-slot-in-16-bits: integer-width
  cache-tokens-past-even-share-lost: tail
  cache-consecutive-rows-cross-block: specialised-path
  cache-rest-of-block-cleared: tail
  rotary-sections-alternate-to-the-end: tail
  latent-epsilon-outside-root: precision
  qkv-key-has-gamma-of-query: specialised-path
  qkv-gamma-by-place-in-output: specialised-path
  qkv-norm-in-16-bits: precision
allows:
  single-element crash-on-one-element tail-unwritten input-tail-unread column-path: {says: D is 128}
example:
  args:
    undQkv: {shape: [5, 10, 128], dtype: BF16}
    undWeightsQ: {shape: [128], dtype: BF16}
    undWeightsK: {shape: [128], dtype: BF16}
    cosSinCache: {shape: [32, 128], dtype: FLOAT}
    kCacheRef: {shape: [2, 128, 1, 128], dtype: BF16}
    vCacheRef: {shape: [2, 128, 1, 128], dtype: BF16}
    slotMapping: {shape: [8], dtype: INT64}
    positions: {shape: [3, 8], dtype: INT64}
    genQkvOptional: {shape: [3, 10, 128], dtype: BF16}
    genWeightsQOptional: {shape: [128], dtype: BF16}
    genWeightsKOptional: {shape: [128], dtype: BF16}
    catIndicesOptional: {shape: [8], dtype: INT64, data: [0, 5, 1, 6, 2, 7, 3, 4]}
    numHeadsQ: 8
    numHeadsK: 1
    numHeadsV: 1
    normEps: 1.0e-6
    mropeSection: [16, 16, 16]
    qOut: {shape: [8, 8, 128], dtype: BF16}
  result: {}  # the page prints none
errata:
  mropeSection: The text uses [64, 16, 16] as an example, whose sum the constraints forbid.
earlier:
  "9.1": {page: null}
