format: 1
op: aclnnApplyRotaryPosEmb
extends: _rotating_in_place
page: ops-transformer/posembedding/apply_rotary_pos_emb/docs/aclnnApplyRotaryPosEmb.md
header: aclnn_apply_rotary_pos_emb.h
products: [950, a3, a2, 310p]
params:
  queryRef: {inout: tensor, dtypes: [BF16, FLOAT16, FLOAT], except: {310p: [BF16]}, rank: [3, 4], strided: true}
  keyRef: {inout: tensor, like: queryRef, dtype: queryRef.dtype}
  cos: {in: tensor, like: queryRef, dtype: queryRef.dtype}
  sin: {in: tensor, like: queryRef, dtype: queryRef.dtype, shape: cos.shape}
  layout: {in: int64, choices: [1, 2, 3, 4]}
let:
  style: "'half'"
  any_size: "false"
  shorter: product == '950'
rules:
  layout-is-usual:
    holds: layout not in [2, 3]
    products: [950]
    says: layout is BSND or TND, as the table says where the constraints speak of any layout
  table-not-broadcast:
    holds: table_sizes == token_sizes
    when: is_laid_out
    products: [950]
    says: cos has the B and S, or the T, of queryRef
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", sin-shape, key-matches-query, table-matches-tokens, table-within-head,
           layout-choice, layout-of-product]
compared: [layout-is-usual, table-not-broadcast]
allows:
  "rotary-*-of-head-*": {says: the tables are as long as a head, products: [a3, a2, 310p]}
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
    let: {head_sizes: "[128]"}
    rules: {head-size-listed: {says: each D is 128}}
