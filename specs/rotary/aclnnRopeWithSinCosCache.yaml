format: 1
op: aclnnRopeWithSinCosCache
extends: _rotating_by_position
page: ops-transformer/posembedding/rope_with_sin_cos_cache/docs/aclnnRopeWithSinCosCache.md
header: aclnn_rope_with_sin_cos_cache.h
products: [950, a3, a2]
lead: queryIn
params:
  positions:
    {in: tensor, dtypes: [INT64], rank: [1, 2], strided: true, values: {index_below: "cosSinCache.shape[0]"}}
  queryIn: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: 2, strided: true}
  keyIn: {in: tensor, like: queryIn, dtype: queryIn.dtype}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cosSinCache: {in: tensor, like: queryIn, dtype: queryIn.dtype, values: {min: -4, max: 4}}
  mropeSection: {in: int_array, optional: true}
  headSize: {in: int64}
  isNeoxStyle: {in: bool}
  queryOut: {out: tensor, like: queryIn, strided: false, dtype: queryIn.dtype, shape: queryIn.shape}
  keyOut: {out: tensor, like: queryIn, strided: false, dtype: keyIn.dtype, shape: keyIn.shape}
let:
  listed_sections: "[[16, 24, 24], [24, 20, 20], [8, 12, 12], [16, 16, 16, 16]]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002: [same-tokens, positions-for-each-section, head-size-fits-shapes, sections-cover-half]
  361001: [rows-aligned, rotary-within-head]
independent: {positions: -1, queryIn: 0, keyIn: 0, queryOut: 0, keyOut: 0}
oracle: rotary.by_position(positions, queryIn, keyIn, cosSinCache, sections, headSize, style)
kernel: rotary_kernel.by_position(positions, queryIn, keyIn, cosSinCache, sections, headSize, style)
example:
  args:
    positions: {shape: [2], dtype: INT64, data: [0, 1]}
    queryIn: {shape: [2, 64], dtype: FLOAT}
    keyIn: {shape: [2, 64], dtype: FLOAT}
    cosSinCache: {shape: [2, 32], dtype: FLOAT}
    mropeSection: null
    headSize: 32
    isNeoxStyle: true
    queryOut: {shape: [2, 64], dtype: FLOAT}
    keyOut: {shape: [2, 64], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  keyOut: The formulas speak only of the query. The key is rotated alike.
  rotaryDim: >-
    One above headSize has a row of its own with 361001, which bears the name of 561002, and is also an attribute
    that does not match a shape. Either status is right.
earlier:
  "9.0":
    let: {listed_sections: "[[16, 24, 24], [24, 20, 20], [8, 12, 12]]"}
    rules:
      sections-have-a-formula:
        holds: len(sections) == 3 and min(sections) > 0
        says: mropeSection has 3 positive elements
    errors: {361001: null}
  "8.5":
    products: [a3, a2]
    let: {listed_sections: "[[16, 24, 24]]"}
    errata:
      mropeSection: It is to add up to rotaryDim, but the one allowed adds up to half, as the formula needs.
