format: 1
op: aclnnMoeInitRoutingQuantV2
extends: moe_init_routing
page: ops-transformer/moe/moe_init_routing_quant_v2/docs/aclnnMoeInitRoutingQuantV2.md
header: aclnn_moe_init_routing_quant_v2.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true, values: {finite: true}}
  expertIdx: {in: tensor, dtypes: [INT32], rank: 2, strided: true, values: {index_below: end}}
  scaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], strided: true, values: {finite: true}}
  offsetOptional:
    {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true, shape: "[1]", values: {finite: true}}
  activeNum: {in: int64}
  expertCapacity: {in: int64}
  expertNum: {in: int64}
  dropPadMode: {in: int64, choices: [0, 1]}
  expertTokensCountOrCumsumFlag: {in: int64, choices: [0, 1, 2]}
  expertTokensBeforeCapacityFlag: {in: bool}
  quantMode: {in: int64, choices: [0, 1]}
  expandedXOut: {out: tensor, dtypes: [INT8, INT4], except: {950: [INT4]}, rank: [2, 3], shape: expanded_shape}
  expandedRowIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  expertTokensCountOrCumsumOutOptional: &counts
    {out: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[expertNum]"}
  expertTokensBeforeCapacityOutOptional: *counts
  dynamicQuantScaleOutOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[kept]"}
let:
  gives_counts: dropPadMode == 0 and expertTokensCountOrCumsumFlag > 0
  gives_counts_before: is_padded and expertTokensBeforeCapacityFlag
  is_counted: is_padded or gives_counts or (scaleOptional is not null and scaleOptional.shape[0] > 1)
  end: expertNum if is_counted else 2147483648
rules:
  experts-not-negative: {holds: expertNum >= 0, says: expertNum is not negative}
  has-experts:
    holds: expertNum != 0
    when: is_padded or gives_counts
    says: expertNum is not 0 where tokens are counted or padded
  capacity-positive: {holds: expertCapacity > 0, when: is_padded, says: "with padding, expertCapacity is positive"}
  capacity-within-tokens:
    holds: expertCapacity <= tokens
    when: is_padded
    says: with padding, expertCapacity is at most the number of tokens
  unused-capacity-not-negative:
    holds: expertCapacity >= 0
    when: not is_padded
    says: without padding, expertCapacity is not negative, which the page both checks and leaves unchecked
  counts-given:
    holds: >-
      (expertTokensCountOrCumsumOutOptional is not null or not gives_counts)
      and (expertTokensBeforeCapacityOutOptional is not null or not gives_counts_before)
    says: the counts that are asked for have a tensor
  scale-if-static:
    holds: scaleOptional is not null and offsetOptional is not null
    when: quantMode == 0
    says: static quantisation has a scale and an offset
  scaleOptional-shape:
    holds: scaleOptional.shape in ([[1]] if quantMode == 0 else [[1, hidden], [expertNum, hidden]])
    when: scaleOptional is not null
    says: a static scale has one element, and a smoothing has one row or one for each expert
  no-unused-offset:
    holds: offsetOptional is null
    when: quantMode == 1
    says: only static quantisation gets an offset
    witness: {quantMode: 1, offsetOptional: "[1]"}
  scales-given:
    holds: dynamicQuantScaleOutOptional is not null
    when: quantMode == 1
    says: the scales of dynamic quantisation have a tensor
  int4-is-plain:
    holds: not is_padded and (scaleOptional is null or scaleOptional.shape == [1, hidden])
    when: expandedXOut.dtype == INT4
    products: [a3, a2]
    says: INT4 has no padding, and at most one row of smoothing
    witness: {expandedXOut.dtype: INT4, dropPadMode: 1}
  whole-bytes:
    holds: hidden % 2 == 0
    when: expandedXOut.dtype == INT4
    products: [a3, a2]
    says: a row of INT4 fills whole bytes
    witness: {expandedXOut.dtype: INT4, x: "[2, 3]"}
  optional-dtypes:
    holds: >-
      all(one is null or one.dtype == FLOAT for one in [scaleOptional, offsetOptional, dynamicQuantScaleOutOptional])
      and all(one is null or one.dtype == INT32
              for one in [expertTokensCountOrCumsumOutOptional, expertTokensBeforeCapacityOutOptional])
    says: the optional tensors have their dtypes
  flag-is-a-bool: {untestable: a bool has no third value}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002:
    - x-rank
    - expertIdx-rank
    - experts-for-each-token
    - active-not-negative
    - experts-not-negative
    - has-experts
    - capacity-positive
    - dropPadMode-choice
    - expertTokensCountOrCumsumFlag-choice
    - flag-is-a-bool
    - quantMode-choice
    - int4-is-plain
    - optional-dtypes
compared: [unused-capacity-not-negative, no-unused-offset]
draw:
  most_experts: 1048576
  x: "[drawn_tokens, drawn_hidden + drawn_hidden % 2 * in_nibbles]"
  drawn_hidden: size()
  in_nibbles: dtype_of("expandedXOut") == INT4
  quantMode: 1 if in_nibbles else pick([0, 1])
  scaleOptional: >-
    [1] if quantMode == 0 else maybe([1 if in_nibbles or not 0 < expertNum <= 256 else pick([1, expertNum,
    expertNum]), hidden])
  offsetOptional: "[1] if quantMode == 0 else null"
  dynamicQuantScaleOutOptional: "[kept] if quantMode == 1 or chance(0.3) else null"
  expertIdx: "[tokens, drawn_k]"
  dropPadMode: 0 if in_nibbles else pick([0, 0, 1])
  activeNum: drawn_active
  expertCapacity: drawn_capacity if is_padded else pick([0, 0, 1, tokens + 1])
  expertNum: 0 if not (is_padded or gives_counts) and chance(0.5) else drawn_experts
  expertTokensCountOrCumsumFlag: pick([0, 1, 1, 2, 2])
  expertTokensBeforeCapacityFlag: chance(0.7 if is_padded else 0.3)
  expertTokensCountOrCumsumOutOptional: "[expertNum] if gives_counts or chance(0.3) else null"
  expertTokensBeforeCapacityOutOptional: "[expertNum] if gives_counts_before or chance(0.3) else null"
data: moe_quantised_dispatch.telling_quantised(x, expertIdx, end, is_counted, quantMode)
oracle: >-
  moe_quantised_dispatch.init_quantised(x, expertIdx, scaleOptional, offsetOptional, end, capacity,
  expertTokensCountOrCumsumFlag, expertTokensBeforeCapacityFlag, quantMode, expandedXOut, dynamicQuantScaleOutOptional)
kernel: >-
  moe_quantised_dispatch_kernel.init_quantised(x, expertIdx, scaleOptional, offsetOptional, end, capacity,
  expertTokensCountOrCumsumFlag, expertTokensBeforeCapacityFlag, quantMode, expandedXOut)
faults:
  smoothing-in-16-bits: precision
  offset-after-rounding: precision
  padding-is-quantised: specialised-path
  codes-truncated: precision
  codes-not-saturated: special-values
  maximum-of-last-tile: buffer-budget
  maximum-without-abs: special-values
  scales-stored-a-place-late: tail
example:
  args:
    x: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    expertIdx: {shape: [3, 2], dtype: INT32, data: [1, 2, 0, 1, 0, 2]}
    scaleOptional: {shape: [1], dtype: FLOAT, data: [0.3452]}
    offsetOptional: {shape: [1], dtype: FLOAT, data: [1.8369]}
    activeNum: 0
    expertCapacity: 2
    expertNum: 3
    dropPadMode: 1
    expertTokensCountOrCumsumFlag: 0
    expertTokensBeforeCapacityFlag: true
    quantMode: 0
    expandedXOut: {shape: [3, 2, 4], dtype: INT8}
    expandedRowIdxOut: {shape: [6], dtype: INT32}
    expertTokensCountOrCumsumOutOptional: null
    expertTokensBeforeCapacityOutOptional: {shape: [3], dtype: INT32}
    dynamicQuantScaleOutOptional: {shape: [6], dtype: FLOAT}
  result: {expandedRowIdxOut: [2, 4, 0, 3, 1, 5], expertTokensBeforeCapacityOutOptional: [2, 2, 2]}
errata:
  expandedRowIdxOut: >-
    The page does not call its sort stable. It must be, or what is dropped would be left to chance. With padding
    an index counts the padded rows, and is -1 for a dropped token, as MoeFinalizeRoutingV2 reads it.
  expertIdx: Two rows of the error table join conditions with "and", each of which the parameters forbid alone.
  expandedXOut: The formula's 127 is for INT8, and INT4 has 7 in its place. Codes saturate, and padding is the code 0.
  scaleOptional: A wrong dtype of an optional tensor is in the rows of both 161002 and 561002, so it gets either.
earlier:
  "8.5":
    rules: {int4-is-plain: null, whole-bytes: null}
    params: {expandedXOut: {lacks: {a3 a2: [INT4]}}}
