format: 1
op: aclnnApplyRotaryPosEmbV2
extends: _rotating_in_place
page: ops-transformer/posembedding/apply_rotary_pos_emb/docs/aclnnApplyRotaryPosEmbV2.md
header: aclnn_apply_rotary_pos_emb_v2.h
products: [950, a3, a2, 310p]
params:
  queryRef: {inout: tensor, dtypes: [BF16, FLOAT16, FLOAT], except: {310p: [BF16]}, rank: [3, 4], strided: true}
  keyRef: {inout: tensor, like: queryRef, dtype: queryRef.dtype}
  cos: {in: tensor, like: queryRef, dtype: queryRef.dtype}
  sin: {in: tensor, like: queryRef, dtype: queryRef.dtype, shape: cos.shape}
  layout: {in: int64, choices: [1, 2, 3, 4]}
  rotaryMode: {in: string, choices: [half, interleave, quarter]}
let:
  style: rotaryMode
  any_size: product == '950'
  shorter: "true"
rules:
  mode-of-product:
    holds: rotaryMode not in ['interleave', 'quarter']
    products: [a3, a2, 310p]
    says: rotaryMode is half
  table-has-length:
    holds: table_sizes[0 if layout == 2 else -1] == token_sizes[0 if layout == 2 else -1]
    when: is_laid_out
    products: [950]
    says: cos has the S or the T of queryRef, since the page lets only its B be 1
  head-size-at-most-1024:
    holds: head_size <= 1024
    products: [950]
    says: D is at most 1,024
    witness: {drawn_size: 1028}
  head-size-divides:
    holds: all(size % (4 if style == 'quarter' else 2) == 0 for size in [head_size, rotary_size])
    products: [950]
    says: each D is even, and for quarters a multiple of 4
errors:
  161001: [queryRef-null, keyRef-null, cos-null, sin-null]
  161002: ["*-dtype", "*-format", sin-shape, key-matches-query, table-matches-tokens, table-within-head,
           layout-choice, layout-of-product, rotaryMode-choice, mode-of-product]
compared: [table-has-length]
dims:
  head_size: head_size
draw:
  rotaryMode: pick(['half', 'interleave', 'quarter']) if any_size else 'half'
faults:
  rotary-halves-for-pairs: specialised-path
  rotary-halves-for-quarters: specialised-path
  rotary-unaligned-end-not-crossed: tail
allows:
  "rotary-halves-for-*": {says: only 950 has another mode than half, products: [a3, a2, 310p]}
  rotary-unaligned-end-not-crossed: {says: D is 64 or 128, products: [a3, a2, 310p]}
independent: "[axis for axis in range(-queryRef.rank, -1) if axis % queryRef.rank != head_axis % queryRef.rank]"
oracle: rotary.query_and_key(queryRef, keyRef, cos, sin, style)
kernel: rotary_kernel.query_and_key(queryRef, keyRef, cos, sin, style, head_axis)
example:
  args:
    queryRef: {shape: [1, 1, 1, 128], dtype: FLOAT}
    keyRef: {shape: [1, 1, 1, 128], dtype: FLOAT}
    cos: {shape: [1, 1, 1, 128], dtype: FLOAT}
    sin: {shape: [1, 1, 1, 128], dtype: FLOAT}
    layout: 1
    rotaryMode: half
  result: {}  # the page prints none
errata:
  partial: >-
    The formula does not cover tables that are shorter than a head. They rotate its start and leave the rest, as
    on the page of aclnnRopeWithSinCosCache.
earlier:
  "8.5":
    products: [a3, a2]
    deterministic: false
    params: {queryRef keyRef cos sin: {rank: 4}, layout: {choices: [1, 2, 3]}}
    let: {head_sizes: "[128]", shorter: "false"}
    rules: {head-size-listed: {says: each D is 128}}
    # It lists every layout and mode, but its constraints know only BSND, and later pages give the rest to 950.
    open: [layout-of-product, mode-of-product]
    compared: [layout-of-product, mode-of-product]
