format: 1
op: aclnnGroupedMatmulFinalizeRoutingV3
extends: grouped_routing
page: ops-transformer/gmm/grouped_matmul_finalize_routing/docs/aclnnGroupedMatmulFinalizeRoutingV3.md
header: aclnn_grouped_matmul_finalize_routing_v3.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: [a3, a2]
params:
  x1:
    in: tensor
    dtypes: [INT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1]
    except: {"950": [INT8], a3 a2: [FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1]}
    rank: 2
  x2:
    in: tensor
    dtypes: [INT4, INT32, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1]
    except: {"950": [INT4, INT32], a3 a2: [FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1]}
    rank: 3
    bulky: true
  scaleOptional:
    {in: tensor, optional: true, dtypes: [INT64, FLOAT8_E8M0], except: {"950": [INT64], a3 a2: [FLOAT8_E8M0]}, shape: scale_shape}
  biasOptional:
    {in: tensor, optional: true, dtypes: [FLOAT, BF16], except: {"950": [FLOAT], a3 a2: [BF16]}, rank: 2, shape: "[g, n]"}
  offsetOptional: {in: tensor, optional: true, dtypes: [FLOAT], shape: "[g, 1, n]"}
  antiquantScaleOptional: &reserved {in: tensor, optional: true, dtypes: [FLOAT]}
  antiquantOffsetOptional: *reserved
  pertokenScaleOptional:
    {in: tensor, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], except: {"950": [FLOAT], a3 a2: [FLOAT8_E8M0]}, shape: tokens_shape}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, shape: "[g]"}
  sharedInputOptional: {in: tensor, optional: true, dtypes: [BF16], rank: 2, values: {min: -64, max: 64, finite: true}}
  logitOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[m]", values: {min: -4, max: 4, finite: true}}
  rowIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, shape: "[m]", values: {index_below: batch}}
  dtype: {in: int64, choices: [0]}
  sharedInputWeight: {in: float}
  sharedInputOffset: {in: int64}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupListType: {in: int64, choices: [0, 1]}
  tuningConfigOptional: {in: int_array, optional: true}
  out: {out: tensor, dtypes: [FLOAT], rank: 2}
let:
  names: "['x1', 'x2', 'scaleOptional', 'biasOptional', 'offsetOptional'] + later_names"
  table: >-
    [['MX', one, one, [FLOAT8_E8M0], [FLOAT8_E8M0], [BF16, null], [INT64]]
     for one in [[FLOAT8_E4M3FN, FLOAT8_E5M2], [FLOAT4_E2M1]]] if is_950 else nibble_rows
  required_on_a2: "[groupList, bias]"
  may_transpose: is_950
  may_fall_short: is_950
  excuses_empty: true
  takes_empty: is_950
  tuning_length: 1
rules:
  inputs-required:
    holds: null not in ([scale, pertokenScaleOptional, groupList, logit, rowIndex] if is_950 else required_on_a2)
    says: the inputs that the product requires are not null
  no-offset: {holds: offset == null, products: [950], says: 950 takes no offset, witness: {offsetOptional: "[g, 1, n]"}}
  nibbles-fill-bytes:
    holds: k % 2 == 0 and k != 2 and (is_swapped or n % 2 == 0)
    when: x2.dtype == FLOAT4_E2M1
    products: [950]
    says: in MXFP4 k is even and not 2, and n is even unless the weight is transposed
    witness: {rows: "table[1:]", swaps: "false", sizes: "pick([[2, 8, 2, 8], [2, 8, 7, 8], [2, 8, 8, 7]])"}
  shared-rows: {products: [a3, a2]}
errors:
  161001: ["*-null", inputs-required]
  161002:
    ["*-dtype", "*-format", x1-rank, x2-rank, biasOptional-rank, groupListOptional-rank, sharedInputOptional-rank,
     logitOptional-rank, rowIndexOptional-rank, out-rank, "*-shape", same-depth, out-columns, shared-columns, not-empty]
compared: [shared-rows, shared-given, listed-sizes, tuning-as-listed]
kernel: grouped_routing.kernel(arguments)
oracle: grouped_routing.combined(arguments)
faults:
  offset-of-previous-expert: specialised-path
  weight-transposition-ignored: non-contiguous
  group-scales-swapped: specialised-path
  depth-tail-lost: tail
allows:
  nibbles-unsigned shift-correction-lost offset-of-previous-expert: {says: 950 has no INT4, products: [950]}
  weight-transposition-ignored group-scales-swapped depth-tail-lost:
    {says: the weight has one shape and a scale for each column, products: [a3, a2]}
errata:
  x2.dtypes: The notes and the example take INT32 for eight INT4, which the table leaves out.
  formula: >-
    It lacks the logits, the bias and sharedInputOffset, and adds the shared rows by rowIndex. The parameters' own
    descriptions are followed: a row is weighted by its logit, and the shared rows start at the offset.
  x2: On A2 and A3 n is 7,168, and the example's is 1,024. Another n is open, and judged if accepted.
  scaleOptional: The notes for A2 and A3 call it and four other inputs optional, and every row of the table has them.
  example: That for A2 and A3 is open, and that for 950 has 15 million weights with scales in blocks.
earlier:
  "9.1":
    let: {required_on_a2: "[groupList]", takes_empty: false, excuses_empty: is_950, may_fall_short: false}
    errata:
      x1: The notes for 950 both allow and refuse an m or n of 0, so that is open.
  "9.0":
    let:
      may_transpose: false
      scale_shape: >-
        [g, 1, n] if scale.dtype != FLOAT8_E8M0 else [g, n, blocks, 2] if is_swapped or scale.shape[1:2] != [blocks]
        else [g, blocks, n, 2]
    rules:
      scales-lie-as-weights:
        holds: is_swapped or scale.shape[1:2] == [blocks]
        products: [950]
        says: the scales have k before n if the weight has
        witness: {scaleOptional: "[g, n, blocks, 2]"}
    errata:
      transposeX2: The table allows only false, and the notes for 950 both, so true is open.
  "8.5":
    products: [a3, a2]
    deterministic_on_request: false
    let: {required_on_a2: "[scale, bias]"}
    open: [sharedInputOptional-rank, shared-columns]
    errata:
      sharedInputOptional: The page gives it the shape of the group list. The example's is (bsdp, n).
