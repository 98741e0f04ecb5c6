format: 1
op: aclnnMoeFinalizeRoutingV4
extends: moe_finalize
page: ops-transformer/moe/moe_finalize_routing_v2/docs/aclnnMoeFinalizeRoutingV4.md
header: aclnn_moe_finalize_routing_v4.h
products: [950, a3, a2, 310p]
params:
  expandedX: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], except: {310p: [BF16]}, rank: [2, 3], strided: true}
  expandedRowIdx:
    in: tensor
    dtypes: [INT32]
    rank: 1
    strided: true
    values: {index_below: rows, unique_over: "[0]", min: -1 if is_padded else 0, points: "[-1] if is_padded else null"}
  x1Optional: &skip
    {in: tensor, optional: true, like: expandedX, rank: 2, dtype: expandedX.dtype, shape: "[tokens, hidden]"}
  x2Optional: *skip
  biasOptional:
    {in: tensor, optional: true, like: expandedX, rank: 2, dtype: expandedX.dtype, shape: "[experts, hidden]"}
  scalesOptional: {in: tensor, optional: true, like: expandedX, rank: 2}
  expertIdxOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 2
    strided: true
    shape: "[tokens, top_k]"
    values: {index_below: experts}
  xOptional: *skip
  alpha1Optional: {in: tensor, called: a1Optional, optional: true, like: xOptional, dtype: expandedX.dtype}
  alpha2Optional: {in: tensor, called: a2Optional, optional: true, like: xOptional, dtype: expandedX.dtype}
  vOptional: {in: tensor, optional: true, like: xOptional, dtype: expandedX.dtype}
  dropPadMode: {in: int64, choices: [0, 1, 2, 3]}
  zeroExpertRange: &span {in: int_array, optional: true, length: 2}
  copyExpertRange: *span
  constantExpertRange: *span
  k: {in: int64}
  out: {out: tensor, like: expandedX, rank: 2, strided: false, dtype: expandedX.dtype, shape: "[tokens, hidden]"}
let:
  is_padded: dropPadMode in [1, 3]
  tokens: slots // k if scalesOptional is null else scalesOptional.shape[0]
  top_k: k if scalesOptional is null else scalesOptional.shape[1]
  experts: >-
    expandedX.shape[0] if expandedX.rank == 3 else biasOptional.shape[0] if biasOptional is not null
    else max([top_k] + [one[-1] + 1 for one in spans])
rules:
  k-positive: {holds: k >= 1, says: k is positive}
  k-fits-scales: {holds: k == top_k, when: k > 1, says: a k above 1 is the second axis of scalesOptional}
  k-divides-slots:
    holds: slots % k == 0
    when: scalesOptional is null and k > 0
    says: without scalesOptional, expandedRowIdx has k elements for each token
    witness: {is_weighted: false, k: slots + 1}
  rows-in-a-matrix:
    holds: expandedX.rank != 3
    products: [310p]
    says: expandedX has two axes
    witness: {dropPadMode: 3}
  rank-supported-in-mode:  # the row on ranks covers this mistake, and so does that on attributes
    holds: expandedX.rank == (3 if is_padded else 2)
    when: dropPadMode in [0, 1, 2, 3]
    says: expandedX has the rank that the table gives for its mode
  rank-fits-mode:
    holds: expandedX.rank == (3 if is_padded else 2)
    when: dropPadMode in [0, 1, 2, 3]
    says: expandedX has three axes with padding, and two without
  row-for-each-index:
    holds: rows == slots
    when: expandedX.rank == 2
    says: without padding, expandedX has a row for each element of expandedRowIdx
  index-for-each-weight:
    holds: scalesOptional.numel == slots
    when: scalesOptional is not null
    says: expandedRowIdx has an element for each of scalesOptional
  scales-like-rows:
    holds: >-
      scalesOptional.dtype == expandedX.dtype
      or (product != '310p' and expandedX.dtype == BF16 and scalesOptional.dtype == FLOAT)
    when: scalesOptional is not null
    products: [a3, a2, 310p]
    says: scalesOptional has the dtype of expandedX, or on a3 and a2 is FLOAT beside BF16
  first-skip-first:
    holds: x1Optional is not null
    when: x2Optional is not null
    says: x2Optional comes only with x1Optional
  bias-has-experts:
    holds: expertIdxOptional is not null
    when: biasOptional is not null
    says: biasOptional comes only with expertIdxOptional
  only-weighted-rows:
    holds: dropPadMode == 2 and all(one is null for one in [x1Optional, x2Optional, biasOptional, expertIdxOptional])
    products: [310p]
    says: dropPadMode is 2, and there are no skips, bias or experts
  hidden-in-32s: {holds: hidden % 32 == 0, products: [310p], says: a token's length is a multiple of 32}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", "*-same-dtype", scales-like-rows, rows-in-a-matrix,
           rank-supported-in-mode]
  561002:
    - rank-fits-mode
    - row-for-each-index
    - index-for-each-weight
    - "*Optional-shape"
    - constants-fit-range
    - k-fits-scales
    - k-divides-slots
compared: [enough-experts]
draw:
  is_plain: product == '310p' or chance(0.3)  # as in most models, which have only weights
  is_weighted: chance(0.6)
  k: pick([1, drawn_k]) if is_weighted else drawn_k
  drawn_hidden: ceil_div(size(), 32) * 32 if product == '310p' else size()
  # With padding, from half the rows that the tokens need to twice as many.
  drawn_capacity: ceil_div(drawn_tokens * drawn_k * pick([1, 2, 2, 4]), 2 * drawn_experts)
  dropPadMode: 2 if product == '310p' else pick([0, 1, 2, 2, 3])
  expandedX: >-
    [drawn_experts, drawn_capacity, drawn_hidden] if is_padded else [drawn_tokens * drawn_k, drawn_hidden]
  expandedRowIdx: "[drawn_tokens * drawn_k]"
  x1Optional: null if is_plain else maybe([tokens, hidden])
  x2Optional: null if x1Optional is null else maybe([tokens, hidden])
  biasOptional: null if is_plain else maybe([drawn_experts, hidden])
  scalesOptional: "[drawn_tokens, drawn_k] if is_weighted else null"
  scalesOptional.dtype: >-
    pick([lead.dtype, lead.dtype, FLOAT, pick([FLOAT16, BF16])]) if product == '950'
    else pick([BF16, FLOAT]) if lead.dtype == BF16 else lead.dtype
  expertIdxOptional: >-
    [tokens, top_k] if biasOptional is not null or spans or (product != '310p' and chance(0.5)) else null
independent: {expandedX: -1, x1Optional: 1, x2Optional: 1, biasOptional: 1, xOptional: 1, alpha1Optional: 1,
              alpha2Optional: 1, vOptional: 1, out: 1}
data: moe_combine.telling_experts(expandedRowIdx, expertIdxOptional, experts, dropPadMode >= 2, idle[4:])
oracle: >-
  moe_combine.finalize(expandedX, expandedRowIdx, [x1Optional, x2Optional], biasOptional, scalesOptional,
  expertIdxOptional, dropPadMode >= 2, idle, k)
kernel: >-
  moe_combine_kernel.combine(expandedX, expandedRowIdx, [x1Optional, x2Optional], biasOptional, scalesOptional,
  expertIdxOptional, dropPadMode >= 2, idle, k)
faults:
  weights-rounded-to-the-rows-dtype: precision
  padded-indices-always-by-columns: dispatch
  dropped-slot-reads-the-last-row: specialised-path
  row-zero-taken-for-dropped: specialised-path
  slots-after-a-dropped-one-lost: specialised-path
allows:
  "*dropped*": &plain {says: only weighted rows of one dtype are added, products: [310p]}
  "padded-*": *plain
  "bias-*": *plain
  second-skip-lost: *plain
  end-of-the-range-included constants-counted-from-expert-zero: *plain
  weights-rounded-to-the-rows-dtype: *plain
example:
  args:
    expandedX:
      {shape: [6, 4], dtype: FLOAT,
       data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1,
              0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1, 8.1, 9.1, 10.1, 11.1]}
    expandedRowIdx: {shape: [6], dtype: INT32, data: [2, 1, 4, 3, 0, 5]}
    x1Optional: &added
      {shape: [3, 4], dtype: FLOAT, data: [0.2, 1.2, 2.2, 3.2, 4.2, 5.2, 6.2, 7.2, 8.2, 9.2, 10.2, 11.2]}
    x2Optional: *added
    biasOptional: {shape: [2, 4], dtype: FLOAT, data: [0.2, 0.4, 0.2, 0.4, 0.2, 0.4, 0.2, 0.4]}
    scalesOptional: {shape: [3, 2], dtype: FLOAT, data: [1.3, 1.6, 1.2, 1.8, 1.2, 2.3]}
    expertIdxOptional: {shape: [3, 2], dtype: INT32, data: [0, 1, 0, 1, 0, 1]}
    xOptional: null
    alpha1Optional: null
    alpha2Optional: null
    vOptional: null
    dropPadMode: 0
    zeroExpertRange: null
    copyExpertRange: null
    constantExpertRange: null
    k: 2
    out: {shape: [3, 4], dtype: FLOAT}
  result: {out: [11.67, 17.15, 21.47, 26.95, 14.1, 19.7, 24.1, 29.7, 40.65, 46.85, 51.65, 57.85]}
errata:
  out: >-
    The formula reads expandedRowIdx by rows, which the constraints replace in modes 0 and 1. It has no
    place for the index -1. Such a slot adds no row, and may or may not add its weighted bias.
  vOptional: The formula gives the constants no index. Their shape has a row for each expert of the range.
earlier:
  "9.1": {page: null}
