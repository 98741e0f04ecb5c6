format: 1
op: aclnnGroupedMatmulFinalizeRoutingWeightNzV2
extends: grouped_routing
page: ops-transformer/gmm/grouped_matmul_finalize_routing/docs/aclnnGroupedMatmulFinalizeRoutingWeightNzV2.md
header: aclnn_grouped_matmul_finalize_routing_weight_nz_v2.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
deterministic_on_request_unless: is_950 and x1.dtype != INT8
params:
  x1:
    in: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, HIFLOAT8]}
    rank: 2
    values: {min: -16 if x1.dtype == HIFLOAT8 else -inf, max: 16 if x1.dtype == HIFLOAT8 else inf, finite: x1.dtype == HIFLOAT8}
  x2:
    in: tensor
    dtypes: [INT8, INT4, INT32, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1]
    formats: [FRACTAL_NZ, FRACTAL_NZ_C0_32]
    except: {"950": [INT4, INT32], a3 a2: [FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1, FRACTAL_NZ_C0_32]}
    rank: 3
    bulky: true
    storage: tiled_shape(x2, 32 if x2.dtype == FLOAT4_E2M1 else null)
    made_by:
      - when: product != '950' and x2.dtype == INT8
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  scale:
    in: tensor
    optional: true
    dtypes: [FLOAT, BF16, INT64, FLOAT8_E8M0]
    except: {"950": [INT64], a3 a2: [FLOAT8_E8M0]}
    rank: [2, 4]
    shape: "[g, n] if mode == 'A8W8' and not is_950 and scale.rank == 2 else scale_shape"
  bias: {in: tensor, optional: true, dtypes: [BF16, FLOAT], rank: 2, shape: "[g, n]"}
  offsetOptional: &reserved {in: tensor, optional: true, dtypes: [FLOAT]}
  antiquantScaleOptional: *reserved
  antiquantOffsetOptional: *reserved
  pertokenScaleOptional:
    {in: tensor, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}, rank: [1, 3], shape: tokens_shape}
  groupList: {in: tensor, optional: true, dtypes: [INT64], rank: 1, shape: "[g]"}
  sharedInput: {in: tensor, optional: true, dtypes: [BF16], rank: 2, values: {min: -64, max: 64, finite: true}}
  logit: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[m]", values: {min: -4, max: 4, finite: true}}
  rowIndex: {in: tensor, optional: true, dtypes: [INT64, INT32], rank: 1, shape: "[m]", values: {index_below: batch}}
  dtype: {in: int64, choices: [0]}
  sharedInputWeight: {in: float}
  sharedInputOffset: {in: int64}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupListType: {in: int64, choices: [0, 1]}
  tuningConfigOptional: {in: int_array, optional: true}
  out: {out: tensor, dtypes: [FLOAT], rank: 2}
let:
  names: "[]"
  table: >-
    [['A8W8' if one == INT8 else 'F8', [one], [one], [FLOAT, BF16], [FLOAT, null], [BF16, null],
      [INT64, INT32] if one == INT8 else [INT64]] for one in [INT8, FLOAT8_E4M3FN, HIFLOAT8]] + mixed_rows if is_950
    else [['A8W8', [INT8], [INT8], [FLOAT], [FLOAT], [null], [INT64, INT32]]] + nibble_rows
  mixed_rows: "[['MxA8W4', [FLOAT8_E4M3FN], [FLOAT4_E2M1], [FLOAT8_E8M0], [FLOAT8_E8M0], [BF16, null], [INT64]]]"
  required_on_a2: "[groupList]"
  is_mixed: x2.dtype == FLOAT4_E2M1
  may_transpose: is_950
  may_fall_short: is_950
  excuses_empty: true
  takes_empty: is_950
  tuning_length: 2
rules:
  inputs-required:
    holds: null not in ([scale, groupList, logit, rowIndex] + [pertokenScaleOptional] * is_mixed if is_950 else required_on_a2)
    says: the inputs that the product and the mode require are not null
  offset-unused: {holds: offset == null, says: offsetOptional is null, witness: {offsetOptional: "[g, 1, n]"}}
  format-of-the-mode:
    holds: is_mixed == (x2.format == FRACTAL_NZ_C0_32)
    products: [950]
    says: FLOAT4 weights are in FRACTAL_NZ_C0_32, and others in FRACTAL_NZ
  mixed-shapes:
    holds: transposeX2 and k % 32 == 0 and n % 32 == 0
    when: is_mixed
    products: [950]
    says: FLOAT4 weights are transposed, and their k and n are multiples of 32
    witness: {rows: mixed_rows, sizes: "pick([[2, 8, 48, 32], [2, 8, 64, 48]])"}
  scale-as-in-the-example:
    holds: scale.rank == 2
    when: mode == 'A8W8'
    products: [a3, a2]
    says: the scale of INT8 weights is (e, n), as in the example
    witness: {rows: "table[:1]", scale: "[g, 1, n]"}
  indices-of-the-table:
    holds: rowIndex.dtype != INT32
    products: [a3, a2]
    says: rowIndex is INT64, as in every row of the table; the notes allow INT32
errors:
  161001: ["*-null", inputs-required]
  161002:
    ["*-dtype", "*-format", x1-rank, x2-rank, scale-rank, bias-rank, pertokenScaleOptional-rank, groupList-rank,
     sharedInput-rank, logit-rank, rowIndex-rank, out-rank, "*-shape", same-depth, out-columns, shared-columns, not-empty]
compared: [shared-rows, shared-given, listed-sizes, tuning-as-listed, scale-as-in-the-example, indices-of-the-table]
untestable:
  offsetOptional-*: no valid call has the parameter
draw:
  offsetOptional: "null"
  x2.format: FRACTAL_NZ_C0_32 if dtype_of('x2') == FLOAT4_E2M1 else FRACTAL_NZ
  rowIndex.dtype: pick([INT64, INT32]) if is_950 and x1.dtype == INT8 else INT64
kernel: grouped_routing.kernel(arguments)
oracle: grouped_routing.combined(arguments)
faults:
  weight-transposition-ignored: non-contiguous
  group-scales-swapped: specialised-path
  depth-tail-lost: tail
allows:
  nibbles-unsigned shift-correction-lost: {says: 950 has no INT4, products: [950]}
  weight-transposition-ignored group-scales-swapped depth-tail-lost:
    {says: the weight has one shape and a scale for each column, products: [a3, a2]}
errata:
  scale.rank: The table has three or four axes, and the example for A2 and A3 two beside INT8 weights. Three are open there.
  x2.formats: The constraints give FLOAT4 weights the format NZ_C0_32, which the table leaves out.
  offsetOptional: It is reserved, and a row of the table for A2 and A3 has it. So it is open.
  bias: The page gives it no formula. Beside INT4 weights it is that of aclnnGroupedMatmulFinalizeRoutingV3.
  sharedInput: The notes for 950 call it optional, and the tables have no row without it. The notes are followed.
  example: Its weights have 59 million elements, and sharedInput has more rows than the table allows.
earlier:
  "9.1":
    let: {takes_empty: false, excuses_empty: false, may_fall_short: false}
    errors: {161002: [some-result]}
  "9.0":
    deterministic_on_request: [a3, a2]
    params:
      x2: {lacks: {950: [FLOAT4_E2M1, FRACTAL_NZ_C0_32]}}
      scale pertokenScaleOptional: {lacks: {950: [FLOAT8_E8M0]}}
    let: {mixed_rows: "[]", may_transpose: false}
    rules: {format-of-the-mode: null, mixed-shapes: null}
  "8.5":
    products: [a3, a2]
    deterministic_on_request: false
    let: {required_on_a2: "[scale] + [bias] * (x2.dtype != INT8)", tuning_length: 1}
    open: [sharedInput-rank, shared-columns]
    errata:
      sharedInput: The page gives it the shape of the group list. The example's is (bsdp, n).
      x2.dtypes: The notes take INT32 for eight INT4, which the table leaves out.
      bias: The error table refuses null, which the table demands beside INT8 weights.
