format: 1
op: aclnnMoeInitRoutingV4
extends: moe_init_routing
page: ops-transformer/moe/moe_init_routing_v4/docs/aclnnMoeInitRoutingV4.md
header: aclnn_moe_init_routing_v4.h
products: [950]
params:
  x:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT, INT8, HIFLOAT8, FLOAT4_E2M1, FLOAT8_E4M3FN, FLOAT8_E5M2]
    rank: 2
    values: {finite: true}
  expertIdx: {in: tensor, dtypes: [INT32], rank: 2, values: {index_below: expertNum}}
  scaleOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT8_E8M0]
    rank: [1, 3]
    dtype: FLOAT8_E8M0 if moves_mx else FLOAT
    shape: scale_shape
    values: {finite: true}
  offsetOptional: {in: tensor, optional: true, dtypes: [FLOAT], values: {finite: true}}
  activeNumOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [0, 1], values: {min: 0}}
  topkWeightOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: expertIdx.shape}
  expertCapacity: {in: int64}
  expertNum: {in: int64}
  dropPadMode: {in: int64, choices: [0, 1]}
  expertTokensNumType: {in: int64, choices: [0, 1, 2]}
  expertTokensNumFlag: {in: bool}
  quantMode: {in: int64, choices: [-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17]}
  activeExpertRangeOptional: {in: int_array, optional: true}
  rowIdxType: {in: int64, choices: [0, 1]}
  expandedXOut:
    out: tensor
    dtypes: [FLOAT16, BF16, FLOAT, INT8, INT4, FLOAT8_E5M2, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1]
    rank: [2, 3]
    dtype: >-
      x.dtype if quantMode == -1 else FLOAT8_E5M2 if quantMode in [2, 11] else FLOAT8_E4M3FN if quantMode in [3, 12]
      else HIFLOAT8 if quantMode in [6, 7, 8] else FLOAT4_E2M1 if quantMode == 9 else INT4 if quantMode == 13
      else INT8
    shape: expanded_shape
  expandedRowIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  expertTokensCountOrCumsumOut:
    out: tensor
    dtypes: [INT64]
    rank: [1, 2]
    shape: "[expertNum, 2] if expertTokensNumType == 2 else [active_experts]"
  expandedScaleOut:
    out: tensor
    dtypes: [FLOAT, FLOAT8_E8M0]
    rank: [1, 3]
    dtype: FLOAT8_E8M0 if quantMode in [2, 3, 9] or (moves_mx and scaleOptional is not null) else FLOAT
    shape: scales_shape
  expandedTopkWeightOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: 2, shape: "[kept, 1]"}
let:
  # The limit lies on the device, so a call shows it only by its rows.
  activeNum: 0 if activeNumOptional is null or is_padded else expandedXOut.shape[0]
  limits: activeExpertRangeOptional or [0, expertNum]
  active_experts: limits[1] - limits[0]
  kind_of_counts: expertTokensNumType if expertTokensNumFlag else null
  moves_mx: quantMode == -1 and x.dtype in [FLOAT4_E2M1, FLOAT8_E4M3FN, FLOAT8_E5M2]
  gives_scales: scaleOptional is not null if quantMode == -1 else quantMode not in [0, 6, 7]
  scale_shape: >-
    [tokens, ceil_div(hidden, 64), 2] if moves_mx else [tokens] if quantMode == -1
    else [active_experts, hidden] if quantMode == 1 else [1, hidden] if quantMode == 13 else [1]
  scales_shape: >-
    [kept, ceil_div(hidden, 64), 2] if quantMode == 9 or (moves_mx and scaleOptional is not null)
    else [kept, 2 * ceil_div(hidden, 64)] if quantMode in [2, 3]
    else [kept, ceil_div(hidden, 256), 2] if quantMode in [11, 12] else [kept, 1] if quantMode == 8 else [kept]
left_out:
  rounded-scales:
    when: quantMode in [4, 5, 14, 15, 16, 17]
    says: FP8 with RoundScale or Amax, which the page names and does not define
rules:
  active-not-negative: null
  one-limit:
    holds: activeNumOptional.numel == 1
    when: activeNumOptional is not null
    says: activeNumOptional has one element
  weights-in-pairs:
    holds: (topkWeightOptional is null) == (expandedTopkWeightOut is null)
    says: topkWeightOptional and expandedTopkWeightOut come together
  counts-asked-for:
    holds: expertTokensNumFlag
    says: expertTokensNumFlag is true, since the page does not say which tensor takes the empty counts
  scales-for-all-slots:
    holds: kept == slots
    when: gives_scales and not is_padded
    says: with scales no row is cut off, since the page gives them both the rows of expandedXOut and all slots
    witness: {dropPadMode: 0, quantMode: 1, activeNumOptional: "[1]", expandedXOut: "[1, hidden]"}
  experts-in-range:
    holds: 1 <= expertNum <= (5120 if expertTokensNumType == 2 else 10240)
    says: expertNum lies between 1 and 10,240, or 5,120 for keys and values
  range-is-a-pair:
    holds: len(activeExpertRangeOptional) == 2
    when: activeExpertRangeOptional
    says: activeExpertRangeOptional has two elements
  range-within-experts:
    holds: min(limits) >= 0 and limits[1] <= expertNum
    when: activeExpertRangeOptional
    says: the active range lies between 0 and expertNum
  range-given:
    holds: bool(activeExpertRangeOptional)
    says: there is an active range, since the page does not say that all experts are active without one
  some-expert-active: {holds: active_experts > 0, says: the active range is not empty}
  padding-for-all-experts:
    holds: limits == [0, expertNum]
    when: is_padded
    says: with padding, all experts are active
    witness: {dropPadMode: 1, activeExpertRangeOptional: "[1, expertNum]"}
  capacity-in-range:
    holds: 0 < expertCapacity <= tokens
    when: is_padded
    says: with padding, expertCapacity is positive and at most the number of tokens
  unused-capacity-positive:
    holds: expertCapacity > 0
    when: not is_padded
    says: without padding, expertCapacity is positive, since the page checks it without saying how
  padding-is-gathered:
    holds: rowIdxType == 0
    when: is_padded
    says: with padding, rowIdxType is 0
    witness: &scattered {dropPadMode: 1, rowIdxType: 1}
  padding-is-plain:
    holds: quantMode == -1
    when: is_padded
    says: with padding, quantMode is -1
    witness: {dropPadMode: 1, quantMode: 1}
  padding-has-no-mx:
    holds: not moves_mx
    when: is_padded
    says: with padding, x is not FLOAT4_E2M1, FLOAT8_E4M3FN or FLOAT8_E5M2
    witness: {dropPadMode: 1}
  padding-is-described:
    holds: rowIdxType == 0 and kind_of_counts in [1, null]
    when: is_padded
    says: with padding, indices gather and counts are plain, since the page describes no others
    witness: *scattered
  scale-if-static:
    holds: scaleOptional is not null and (offsetOptional is not null or quantMode == 7)
    when: quantMode in [0, 7]
    says: static quantisation has a scale, and to INT8 an offset
    witness: {quantMode: 0, offsetOptional: "null"}
  no-unused-scale:
    holds: scaleOptional is null
    when: quantMode not in [-1, 0, 1, 7, 13]
    says: a mode that takes no scale gets none
    witness: {quantMode: 3, scaleOptional: "[1]"}
  no-unused-offset:
    holds: offsetOptional is null
    when: quantMode != 0
    says: only static quantisation gets an offset
    witness: {offsetOptional: "[1]"}
  offsetOptional-shape:
    holds: offsetOptional.shape == [1]
    when: quantMode == 0 and offsetOptional is not null
    says: a static offset has one element
    witness: {quantMode: 0, offsetOptional: "[2]"}
  scaleOptional-shape:
    holds: scaleOptional.shape == scale_shape or (quantMode == 1 and scaleOptional.shape == [1, hidden])
    when: scaleOptional is not null and quantMode in [-1, 0, 1, 7, 13]
    says: scaleOptional has the shape of its mode
  smoothing-for-each-expert:
    holds: scaleOptional.shape[0] == active_experts
    when: quantMode == 1 and scaleOptional is not null
    says: the smoothing has a row for each active expert, and not one for all as in mode 13
    witness: {quantMode: 1, scaleOptional: "[1, hidden]"}
  quantises-floats:
    holds: x.dtype in [FLOAT16, BF16, FLOAT]
    when: quantMode != -1
    says: what is quantised is FLOAT16, BF16 or FLOAT, since the page says nothing of the others
    witness: {x.dtype: INT8, quantMode: 1}
  int4-from-wide-range:
    holds: x.dtype in [BF16, FLOAT]
    when: quantMode == 13
    says: INT4 is made from BF16 or FLOAT
    witness: {quantMode: 13}
  whole-bytes:
    holds: hidden % 2 == 0
    when: quantMode in [9, 13] or x.dtype == FLOAT4_E2M1
    says: a row of 4-bit elements fills whole bytes
    witness: {quantMode: 9, x: "[2, 3]"}
  not-empty:
    holds: hidden > 0 and expertIdx.shape[1] > 0 and (tokens > 0 or not is_padded)
    says: only the number of tokens may be 0, and not with padding
  expertTokensCountOrCumsumOut-null:
    holds: expertTokensCountOrCumsumOut is not null
    when: expertTokensNumFlag
    says: the counts have a tensor, if they are asked for
  expandedScaleOut-null:
    holds: expandedScaleOut is not null
    when: gives_scales
    says: the scales have a tensor, if the mode gives any
    witness: {quantMode: 1, expandedScaleOut: "null"}
  expertTokensCountOrCumsumOut-shape:
    holds: expertTokensCountOrCumsumOut.shape == ([expertNum, 2] if expertTokensNumType == 2 else [active_experts])
    when: expertTokensNumFlag and expertTokensCountOrCumsumOut is not null
    says: there is a count for each active expert, or a key and a value for each expert
  expandedScaleOut-shape:
    holds: >-
      expandedScaleOut.shape == scales_shape
      or (quantMode in [-1, 8] and not moves_mx and expandedScaleOut.shape in [[kept], [kept, 1], [slots, 1]])
    when: gives_scales and expandedScaleOut is not null
    says: expandedScaleOut has the shape of its mode
  scales-as-listed:
    holds: expandedScaleOut.shape == scales_shape
    when: expandedScaleOut is not null
    says: of the two shapes that the page gives one scale for each row, expandedScaleOut has the usual one
  scales-only-for-kept-rows:
    holds: kept == slots or expandedScaleOut.shape != [slots, 1]
    when: quantMode == -1 and gives_scales and expandedScaleOut is not null
    says: expandedScaleOut has the rows of expandedXOut, although the page also gives it one for each slot
    witness: {quantMode: -1, dropPadMode: 1, scaleOptional: scale_shape, expandedScaleOut: "[slots, 1]"}
  unused-outputs-as-usual:
    holds: >-
      (gives_scales or expandedScaleOut is not null)
      and (expertTokensNumFlag or (expertTokensCountOrCumsumOut is not null and expertTokensCountOrCumsumOut.shape
           == ([expertNum, 2] if expertTokensNumType == 2 else [active_experts])))
    says: an output that stays empty has a tensor all the same
    witness: {quantMode: 0, expandedScaleOut: "null"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002:
    - "*-rank"
    - "*-shape"
    - "*-choice"
    - experts-for-each-token
    - one-limit
    - experts-in-range
    - range-is-a-pair
    - range-within-experts
    - padding-for-all-experts
    - capacity-in-range
    - padding-is-gathered
    - padding-is-plain
compared:
  - range-given
  - counts-asked-for
  - unused-capacity-positive
  - no-unused-offset
  - smoothing-for-each-expert
  - scales-as-listed
draw:
  # The page's two fast paths: one token of a large model, and a batch for a few of 256 experts.
  one_token: "[size(7168, 7168), size(256, 256)] if lead.dtype == BF16 and chance(0.02) else null"
  is_one_token: one_token is not null
  is_large_batch: not is_one_token and chance(0.6) and 384 <= drawn_tokens <= 8192 and own_k == 1
  is_fast: is_one_token or is_large_batch
  drawn_hidden: size()
  most_experts: 10240
  drawn_mode: >-
    pick([one for one in [-1, -1, 0, 1, 1, 2, 3, 6, 7, 8, 9, 11, 12, 13] if one != 13 or lead.dtype != FLOAT16])
    if lead.dtype in [FLOAT16, BF16, FLOAT] and not drawn_padding else -1
  drawn_padding: chance(0.2) and not is_mx
  is_mx: lead.dtype in [FLOAT4_E2M1, FLOAT8_E4M3FN, FLOAT8_E5M2]
  drawn_start: between(0, expertNum - 1)
  x: >-
    [1, one_token[0]] if is_one_token
    else [drawn_tokens, drawn_hidden + drawn_hidden % 2 * (quantMode in [9, 13] or lead.dtype == FLOAT4_E2M1)]
  expertIdx: "[tokens, 8 if is_fast else drawn_k]"
  scaleOptional: >-
    scale_shape if is_one_token or quantMode in [0, 7] or (quantMode in [-1, 1, 13] and chance(0.6)) else null
  offsetOptional: "[1] if quantMode == 0 else null"
  activeNumOptional: pick([null, [], [1]])
  topkWeightOptional: maybe(expertIdx.shape)
  expandedXOut: >-
    [expertNum, expertCapacity, hidden] if is_padded
    else [slots if activeNumOptional is null or gives_scales else pick([slots, between(min(1, slots), slots)]), hidden]
  expandedTopkWeightOut: null if topkWeightOptional is null else [kept, 1]
  expertCapacity: >-
    drawn_capacity if is_padded
    else pick([1, tokens + 1])
  expertNum: 256 if is_fast else drawn_experts
  dropPadMode: int(drawn_padding and not is_fast)
  expertTokensNumType: >-
    2 if is_one_token else 1 if is_padded or is_fast
    else pick([one for one in [0, 1, 2] if one != 2 or expertNum <= 5120])
  expertTokensNumFlag: true
  quantMode: 1 if is_one_token else -1 if is_fast else drawn_mode
  activeExpertRangeOptional: >-
    pick([[0, 32], [96, 112], [224, 256]]) if is_large_batch
    else [0, expertNum] if is_padded or is_fast or chance(0.4) else [drawn_start, between(drawn_start + 1, expertNum)]
  rowIdxType: 1 if is_large_batch else 0 if is_padded else pick([0, 1])
data: moe_quantised_dispatch.telling_inputs(x, expertIdx, expertNum, limits, quantMode, activeNumOptional, kept)
oracle: >-
  moe_quantised_dispatch.with_weights(x, expertIdx, scaleOptional, offsetOptional, expertNum, limits, capacity,
  kind_of_counts, quantMode, rowIdxType == 1, [expandedXOut, expertTokensCountOrCumsumOut, expandedScaleOut],
  activeNumOptional, topkWeightOptional)
kernel: >-
  moe_quantised_dispatch_kernel.with_weights(x, expertIdx, scaleOptional, offsetOptional, limits, capacity,
  kind_of_counts, quantMode, rowIdxType == 1, [expandedXOut, expertTokensCountOrCumsumOut, expandedScaleOut],
  topkWeightOptional)
faults:
  weights-left-unsorted: specialised-path
  end-of-the-range-included: tail
  empty-experts-among-the-keys: degenerate-shape
  keys-counted-from-the-range: specialised-path
  scales-left-unsorted: specialised-path
  smoothing-counted-from-expert-zero: specialised-path
  smoothing-in-16-bits: precision
  channels-of-first-tile: buffer-budget
  offset-after-rounding: precision
  padding-is-quantised: specialised-path
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-not-saturated: special-values
  maximum-of-last-tile: buffer-budget
  maximum-without-abs: special-values
  scale-for-one-more-code: precision
  scales-stored-a-place-late: tail
  codes-nibbles-swapped: specialised-path
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  short-block-keeps-stale-values: stale-state
allows:
  padding-is-quantised: {says: padded rows are not quantised}
  indices-as-int16: {says: there are at most 10240 experts}
example:
  args:
    x: {shape: [3, 2], dtype: FLOAT, data: [0.1, 0.1, 0.2, 0.2, 0.3, 0.3]}
    expertIdx: {shape: [3, 4], dtype: INT32, data: [1, 2, 0, 3, 0, 2, 1, 3, 0, 1, 3, 2]}
    scaleOptional: {shape: [1], dtype: FLOAT, data: [0.3423]}
    offsetOptional: {shape: [1], dtype: FLOAT, data: [1.8369]}
    activeNumOptional: {shape: [], dtype: INT64, data: [12]}
    topkWeightOptional:
      {shape: [3, 4], dtype: FLOAT, data: [0.5, 0.3, 0.2, 0.1, 0.4, 0.6, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65]}
    expertCapacity: 4
    expertNum: 256
    dropPadMode: 0
    expertTokensNumType: 1
    expertTokensNumFlag: true
    quantMode: 0
    activeExpertRangeOptional: [0, 4]
    rowIdxType: 1
    expandedXOut: {shape: [12, 2], dtype: INT8}
    expandedRowIdxOut: {shape: [12], dtype: INT32}
    expertTokensCountOrCumsumOut: {shape: [4], dtype: INT64}
    expandedScaleOut: {shape: [12], dtype: FLOAT}
    expandedTopkWeightOut: {shape: [12, 1], dtype: FLOAT}
  result:
    expandedRowIdxOut: [2, 4, 8, 0, 6, 9, 1, 5, 11, 3, 7, 10]
    expertTokensCountOrCumsumOut: [3, 3, 3, 3]
    expandedTopkWeightOut: [0.2, 0.4, 0.35, 0.5, 0.15, 0.45, 0.3, 0.6, 0.65, 0.1, 0.25, 0.55]
errata:
  example: The page's call has three static scales, against its table. Its capacity and unused scales are changed too.
  expandedXOut.rank: The column says 2, and the notes beside it 3 with padding.
  expandedXOut: >-
    The formula takes the scale from the smoothed row, and the codes from the plain one, which would not fit that
    scale. Both come from the smoothed row. Codes saturate, and padding is the code 0.
  expandedRowIdxOut: >-
    The sort is stable, as for V2. Gathering indices lie where the formula puts them, with -1 for every other
    slot, although the table has the valid ones first.
  expandedScaleOut: >-
    The page has a formula only for scales of INT8 and INT4. Those of other codes follow it with their own largest
    code, and a power of two may be that of OCP or be rounded up.
earlier:
  "9.1": {page: null}
