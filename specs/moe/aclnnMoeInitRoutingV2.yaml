format: 1
op: aclnnMoeInitRoutingV2
extends: moe_init_routing
page: ops-transformer/moe/moe_init_routing_v2/docs/aclnnMoeInitRoutingV2.md
header: aclnn_moe_init_routing_v2.h
products: [950, a3, a2, 310p]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 2, strided: true}
  expertIdx:
    in: tensor
    dtypes: [INT32, INT64]
    except: {a3 a2 310p: [INT64]}
    rank: [1, 2]
    strided: true
    values: {index_below: end}
  activeNum: {in: int64, called: activeNumOptional}
  expertCapacity: {in: int64, called: expertCapacityOptional}
  expertNum: {in: int64, called: expertNumOptional}
  dropPadMode: {in: int64, choices: [0, 1], called: dropPadModeOptional}
  expertTokensCountOrCumsumFlag: {in: int64, choices: [0, 1, 2], called: expertTokensCountOrCumsumFlagOptional}
  expertTokensBeforeCapacityFlag: {in: bool, called: expertTokensBeforeCapacityFlagOptional}
  expandedXOut: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], dtype: x.dtype, shape: expanded_shape}
  expandedRowIdxOut: {out: tensor, dtypes: [INT32], rank: 1, shape: "[slots]"}
  expertTokensCountOrCumsumOut:
    out: tensor
    called: expertTokensCountOrCumsumOutOptional
    optional: true
    dtypes: [INT32]
    rank: 1
    shape: "[expertNum]"
  expertTokensBeforeCapacityOut:
    out: tensor
    called: expertTokensBeforeCapacityOutOptional
    optional: true
    dtypes: [INT32]
    rank: 1
    shape: "[expertNum]"
let:
  gives_counts: dropPadMode == 0 and expertTokensCountOrCumsumFlag > 0
  gives_counts_before: is_padded and expertTokensBeforeCapacityFlag
  end: expertNum if is_padded or gives_counts else 2147483648
rules:
  experts-in-a-matrix: {holds: expertIdx.rank != 1, products: [a3, a2, 310p], says: expertIdx has two axes}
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
      (expertTokensCountOrCumsumOut is not null or not gives_counts)
      and (expertTokensBeforeCapacityOut is not null or not gives_counts_before)
    says: the counts that are asked for have a tensor
  not-padded: {holds: not is_padded, products: [310p], says: dropPadMode is 0}
  hidden-in-32s: {holds: hidden % 32 == 0, products: [310p], says: a token's length is a multiple of 32}
  flag-is-a-bool: {untestable: a bool has no third value}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561103:
    - x-rank
    - expertIdx-rank
    - experts-in-a-matrix
    - experts-for-each-token
    - active-not-negative
    - experts-not-negative
    - has-experts
    - capacity-positive
    - dropPadMode-choice
    - expertTokensCountOrCumsumFlag-choice
    - flag-is-a-bool
    - hidden-in-32s
compared: [unused-capacity-not-negative]
draw:
  most_experts: 1048576
  x: "[drawn_tokens, ceil_div(size(), 32) * 32 if product == '310p' else size()]"
  expertIdx: "[tokens] if product == '950' and chance(0.15) else [tokens, drawn_k]"
  dropPadMode: 0 if product == '310p' else pick([0, 0, 1])
  activeNum: drawn_active
  expertCapacity: drawn_capacity if is_padded else pick([0, 0, 1, tokens + 1])
  expertNum: 0 if not (is_padded or gives_counts) and chance(0.5) else drawn_experts
  expertTokensCountOrCumsumFlag: pick([0, 1, 1, 2, 2])
  expertTokensBeforeCapacityFlag: chance(0.7 if is_padded else 0.3)
  expertTokensCountOrCumsumOut: "[expertNum] if gives_counts or chance(0.3) else null"
  expertTokensBeforeCapacityOut: "[expertNum] if gives_counts_before or chance(0.3) else null"
data: moe_dispatch.telling_experts('expertIdx', expertIdx, end, is_padded or gives_counts)
oracle: >-
  moe_dispatch.init_routing(x, expertIdx, end, capacity, expertTokensCountOrCumsumFlag,
  expertTokensBeforeCapacityFlag, expandedXOut)
piecewise:
  call: >-
    moe_long_dispatch.init_routing(x, expertIdx, expertNum if is_padded or gives_counts else 0, capacity,
    expertTokensCountOrCumsumFlag, expandedXOut)
  when: >-
    max(slots, kept, expertNum) <= 4194304 and (gives_counts or expertTokensCountOrCumsumOut is null)
    and (gives_counts_before or expertTokensBeforeCapacityOut is null)
kernel: >-
  moe_dispatch_kernel.init_routing(x, expertIdx, end, capacity, expertTokensCountOrCumsumFlag,
  expertTokensBeforeCapacityFlag, expandedXOut)
allows:
  "*capacity*": &dropless {says: there is no padding, products: [310p]}
  empty-expert-gets-no-rows: *dropless
  dropped-slot-points-at-row-zero: *dropless
  padding-not-cleared: *dropless
example:
  args:
    x: {shape: [3, 4], dtype: FLOAT, data: [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3]}
    expertIdx: {shape: [3, 2], dtype: INT32, data: [1, 2, 0, 1, 0, 2]}
    activeNum: 0
    expertCapacity: 2
    expertNum: 3
    dropPadMode: 1
    expertTokensCountOrCumsumFlag: 0
    expertTokensBeforeCapacityFlag: true
    expandedXOut: {shape: [3, 2, 4], dtype: FLOAT}
    expandedRowIdxOut: {shape: [6], dtype: INT32}
    expertTokensCountOrCumsumOut: null
    expertTokensBeforeCapacityOut: {shape: [3], dtype: INT32}
  result: {expandedRowIdxOut: [2, 4, 0, 3, 1, 5], expertTokensBeforeCapacityOut: [2, 2, 2]}
errata:
  expandedRowIdxOut: >-
    The page does not call its sort stable. It must be, or what is dropped would be left to chance. With padding
    an index counts the padded rows, and is -1 for a dropped token, as MoeFinalizeRoutingV2 reads it.
  expertIdx: Two rows of the error table join conditions with "and", each of which the parameters forbid alone.
earlier:
  "9.0":
    rules: {hidden-in-32s: null}
    errors:
      561103: null
      561002:
        - x-rank
        - expertIdx-rank
        - experts-in-a-matrix
        - experts-for-each-token
        - active-not-negative
        - experts-not-negative
        - has-experts
        - capacity-positive
        - dropPadMode-choice
        - expertTokensCountOrCumsumFlag-choice
        - flag-is-a-bool
  "8.5": {products: [950, a3, a2]}
