format: 1
op: aclnnGroupedMatmulV4
extends: grouped
page: ops-transformer/gmm/grouped_matmul/docs/aclnnGroupedMatmulV4.md
header: aclnn_grouped_matmul_v4.h
products: [950, a3, a2]
deterministic: true
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT4, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]
    except: {"950": [INT4], a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]}
    rank: [2, 6]
  weight:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]
    formats: [ND, FRACTAL_NZ]
    except: {"950": [INT32, FRACTAL_NZ], a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]}
    rank: [2, 3]
    storage: tiled_shape(weight)
    length: [1, 128]
  biasOptional: {in: tensor_list, optional: true, dtypes: [FLOAT, FLOAT16, INT32, BF16], unclear: {a3 a2: [BF16]}}
  scaleOptional:
    in: tensor_list
    optional: true
    dtypes: [FLOAT, UINT64, BF16, FLOAT8_E8M0, INT64]
    except: {a3 a2: [FLOAT8_E8M0]}
    unclear: {a3 a2: [INT64]}
  offsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT]}
  antiquantScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16]}
  antiquantOffsetOptional: {in: tensor_list, optional: true, like: antiquantScaleOptional}
  perTokenScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [1, 2]}
  activationInputOptional: &reserved {in: tensor_list, optional: true, dtypes: [FLOAT]}  # with no dtypes on the page
  activationQuantScaleOptional: *reserved
  activationQuantOffsetOptional: *reserved
  splitItem: {in: int64, choices: [0, 1, 2, 3]}
  groupType: {in: int64, choices: [-1, 0, 2]}
  groupListType: {in: int64, choices: [0, 1, 2]}
  actType: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  # Rows past the group list keep their content.
  out: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, INT8, BF16], shape: out_shapes}
  activationFeatureOutOptional: {out: tensor_list, optional: true, dtypes: [FLOAT]}
  dynQuantScaleOutOptional: {out: tensor_list, optional: true, dtypes: [FLOAT]}
let:
  keeps_rest: not is_950
  table: >-
    float_rows_950 + int8_rows_950 + float8_rows + weight_rows_950 if is_950 else a2_rows + a2_plain_rows + tiled_rows
  tiled_rows: "[['A8W8', [INT8], [INT8], [null, BF16], [FLOAT, BF16], [null, FLOAT], [BF16], [FRACTAL_NZ], ['stacked']]]"
  paired_modes: "['A8W8', 'F8', 'MX', 'G-B'] if is_950 else ['A8W8']"
  transposed_nibbles: false
  weight_offsets: not is_950
  may_fall_short: not is_950 or scene != 'weights'
rules:
  x-contiguous: {holds: all(t.contiguous or is_transposed(t) for t in x), says: x is contiguous or transposed}
  weight-contiguous:
    {holds: all(t.contiguous or is_transposed(t) for t in weight), says: weight is contiguous or transposed}
  scaleOptional-contiguous:
    {holds: in_blocks or all(t.contiguous for t in scaleOptional), when: scaleOptional != null,
     says: only scales of blocks may be views}
  perTokenScaleOptional-contiguous:
    {holds: in_blocks or all(t.contiguous for t in perTokenScaleOptional), when: perTokenScaleOptional != null,
     says: only scales of blocks may be views}
  scaleOptional-unclear:
    products: [a3, a2]
    witness: {rows: "[row for row in table if row[0] == 'A8W4']", scaleOptional.dtype: INT64}
  joined-950:
    holds: scene != 'joined' or splitItem == 2
    products: [950]
    says: several x give one result only for a splitItem of 2
    witness: {scenes: "['joined']", splitItem: "3"}
errors:
  161001: [x-null, weight-null, out-null]
  161002:
    [x-dtype, weight-dtype, biasOptional-dtype, scaleOptional-dtype, offsetOptional-dtype, antiquantScaleOptional-dtype,
     antiquantOffsetOptional-dtype, groupListOptional-dtype, out-dtype, x-format, weight-format, biasOptional-format,
     scaleOptional-format, offsetOptional-format, antiquantScaleOptional-format, antiquantOffsetOptional-format,
     groupListOptional-format, out-format, weight-length, bias-length, out-length, groupList-length,
     groupListOptional-rank]
compared:
  [absent-lists-null, several-members, one-depth, antiquant-offset-given, dtypes-in-a-table, shifted-in-groups,
   whole-tiles, scaleOptional-unclear, biasOptional-unclear, joined-950]
independent:
  - {weight: -1, biasOptional: -1, scaleOptional: n_axis_of_scale, offsetOptional: -1,
     antiquantScaleOptional: n_axis_of_scale, antiquantOffsetOptional: -1, out: n_axis_of_out}
  - {x: 0, perTokenScaleOptional: "0 if in_blocks else [] if tokens and tokens[0].rank < 2 else 1",
     out: "-2 if along_k else []"}
kernel: grouped_kernel.products(arguments, keeps_rest)
oracle: grouped_matmul.products_beside_reserved(arguments, keeps_rest)
example:  # with generated data in place of the constants
  args:
    x: [{shape: [512, 256], dtype: FLOAT16}]
    weight: [{shape: [2, 256, 256], dtype: FLOAT16}]
    biasOptional: [{shape: [2, 256], dtype: FLOAT16}]
    scaleOptional: null
    offsetOptional: null
    antiquantScaleOptional: null
    antiquantOffsetOptional: null
    perTokenScaleOptional: null
    groupListOptional: {shape: [2], dtype: INT64, data: [256, 512]}
    activationInputOptional: null
    activationQuantScaleOptional: null
    activationQuantOffsetOptional: null
    splitItem: 3
    groupType: 0
    groupListType: 0
    actType: 0
    out: [{shape: [512, 256], dtype: FLOAT16}]
    activationFeatureOutOptional: null
    dynQuantScaleOutOptional: null
  result: {}
errata:
  products: The page lists 310p and gives it no dtypes, modes or limits, so every call there is open.
  weight.dtypes: The notes on A8W4 take INT32 for eight INT4, which the table leaves out.
  scaleOptional.dtypes: The page denies A2 and A3 INT64, in which the vendor's torch_npu passes every packed scale.
  x: >-
    For 950 the page gives transposed operands and their scales the shapes in which they lie, such as (K, M). The views
    are (M, K), as the page says for A2 and as the examples of aclnnGroupedMatmulWeightNz have them.
  antiquantOffsetOptional: >-
    On A2 and A3 the table demands it, and only symmetric INT4 has groups along k. So it is drawn as zeros there.
  biasOptional.dtypes: The notes deny A2 and A3 BF16, which a row of A8W8 has. No product has the table's INT8.
  actType: The page lists 3, GELU by erf, which that of aclnnGroupedMatmulV5 calls unsupported.
faults:
  rows-past-list-cleared: tail
  last-tile-written-whole: tail
  offset-of-previous-expert: specialised-path
  offset-sign-flipped: dispatch
  empty-depth-group-unwritten: stale-state
  last-group-takes-the-rest: tail
  depth-scales-not-spaced: specialised-path
  integer-sums-in-float32: integer-width
  codes-truncated: precision
  codes-not-saturated: special-values
allows:
  rows-past-list-cleared: &any-rest {says: its page gives those rows no content, products: [950]}
  last-tile-written-whole: *any-rest
  depth-scales-not-spaced: {says: only 950 has scales of blocks, products: [a3, a2]}
earlier:
  "9.1":
    let: {weight_groups: not is_950}
  "9.0":
    params:
      out: {unclear: {"950": [INT32, INT8]}}
    let: {paired_modes: "[] if is_950 else ['A8W8']", integers_950: "[]", one_group: false}
    rules:
      several-groups: {holds: listed_groups > 1, when: groupListOptional != null, says: a group list has more than one entry}
    open: [groupListOptional-rank]
  "8.5":
    params:
      x: {lacks: {950: [FLOAT]}, unclear: {"950": [FLOAT4_E1M2]}}
      weight: {has: {950: [FLOAT4_E1M2, FRACTAL_NZ]}, lacks: {950: [FLOAT]}}
    faults: {rows-past-list-cleared: null, last-tile-written-whole: null}
    let:
      keeps_rest: false
      most_listed: 128
      has_activations: not is_950
      floats_950: halves
      float32_scenes: "['stacked', 'depth']"
      float_scenes: "by_rows + ['depth'] + ['depths'] * (not is_950)"
      tiled_rows: "[]"
      weight_offsets: false  # only for two shapes of 14 million elements or more
      deep_modes: "['A16'] if is_950 else ['float', 'A16']"
      may_fall_short: is_950 and scene != 'weights'
    rules:
      weight-length: {holds: len(weight) <= most_listed, says: weight has at most 128 members}
      some-weight: {holds: len(weight) > 0, says: weight has a member}
    untestable:
      offsetOptional-*: no valid call that is small enough has an offset to change
