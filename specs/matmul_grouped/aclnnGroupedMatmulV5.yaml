format: 1
op: aclnnGroupedMatmulV5
extends: grouped
page: ops-transformer/gmm/grouped_matmul/docs/aclnnGroupedMatmulV5.md
header: aclnn_grouped_matmul_v5.h
products: [950, a3, a2]
deterministic: true
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT4, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]
    except: {"950": [INT16], a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]}
    unclear: {"950": [INT4], a3 a2: [INT16]}
    rank: [2, 6]
    strided: true
  weight:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]
    formats: [ND, FRACTAL_NZ]
    except: {"950": [INT16], a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, FLOAT4_E2M1]}
    unclear: {a3 a2: [INT16]}
    rank: [2, 3]
    strided: true
    storage: tiled_shape(weight)
    length: [1, 128]
  biasOptional:
    {in: tensor_list, optional: true, dtypes: [FLOAT, FLOAT16, INT32, BF16], except: {a3 a2: [BF16]}, rank: [1, 2],
     strided: true}
  scaleOptional:
    in: tensor_list
    optional: true
    dtypes: [FLOAT, UINT64, BF16, FLOAT8_E8M0, INT64]
    except: {a3 a2: [FLOAT8_E8M0]}
    unclear: {a3 a2: [INT64]}
    rank: [1, 4]
    strided: true
  offsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT], rank: 3, strided: true}
  antiquantScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 3], strided: true}
  antiquantOffsetOptional: {in: tensor_list, optional: true, like: antiquantScaleOptional}
  perTokenScaleOptional:
    {in: tensor_list, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}, rank: [1, 3],
     strided: true}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [1, 2], strided: true}
  activationInputOptional: &reserved {in: tensor_list, optional: true, dtypes: [FLOAT]}  # with no dtypes on the page
  activationQuantScaleOptional: *reserved
  activationQuantOffsetOptional: *reserved
  splitItem: {in: int64, choices: [0, 1, 2, 3]}
  groupType: {in: int64, choices: [-1, 0, 2]}
  groupListType: {in: int64, choices: [0, 1, 2]}
  actType: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  tuningConfigOptional: {in: int_array, optional: true}
  # Rows past the group list keep their content.
  out: {inout: tensor_list, dtypes: [FLOAT, FLOAT16, INT32, INT8, BF16], rank: [2, 6], shape: out_shapes}
  activationFeatureOutOptional: {out: tensor_list, optional: true, dtypes: [FLOAT]}
  dynQuantScaleOutOptional: {out: tensor_list, optional: true, dtypes: [FLOAT]}
let:
  keeps_rest: not is_950
  table: >-
    float_rows_950 + int8_rows_950 + float8_rows + weight_rows_950 + shifted_rows_950 if is_950
    else a2_rows + a2_plain_rows + tiled_rows
  shifted_rows_950: "[['A8W4', [INT8], nibbles, [FLOAT], [UINT64], [FLOAT], halves, [ND], ['stacked']]]"
  tiled_rows: "[]"
  paired_modes: "['A8W8', 'F8', 'MX', 'G-B'] if is_950 else ['float', 'A16', 'A8W8', 'A4W4']"
  may_tune: "scene == 'stacked' and mode in (['A8W4'] if is_950 else ['A8W8', 'A8W4', 'A4W4'])"
  tuning_length: 3
left_out:
  tiled-nibbles:
    when: weight[0].dtype in [INT4, INT32] and weight[0].format != ND
    products: [950]
    says: INT4 in FRACTAL_NZ, whose tiles on 950 no page gives
rules:
  scaleOptional-unclear:
    products: [a3, a2]
    witness: {rows: "[row for row in table if row[0] == 'A8W4']", scaleOptional.dtype: INT64}
  listed-groups-950:
    holds: (g <= 128 or scene in ['apart', 'stacked', 'depth']) and (scene != 'joined' or splitItem == 2)
    products: [950]
    says: a list has at most 128 groups, and several x give one result only for a splitItem of 2
    witness: {scenes: "['joined']", splitItem: "3"}
  nibbles-not-transposed:
    holds: mode != 'A4W4' or not transposed
    products: [a3, a2]
    says: INT4 times INT4 has no transposed weight by the table of scenes, though its own section allows one in FRACTAL_NZ
    witness: {rows: "[row[:7] + [[FRACTAL_NZ]] + row[8:] for row in table if row[0] == 'A4W4']", x: "[[9, 128]]",
              weight: "[[2, 128, 64]]", weight.strides: "[[8192, 1, 128]]", scaleOptional: "[[2, 64]]",
              perTokenScaleOptional: "null", groupListOptional: "[2]", groupListType: "1"}
errors:
  161001: [x-null, weight-null, out-null, weight-member-null, x-null-alone, out-null-alone]
  161002:
    [x-dtype, weight-dtype, biasOptional-dtype, scaleOptional-dtype, offsetOptional-dtype, antiquantScaleOptional-dtype,
     antiquantOffsetOptional-dtype, groupListOptional-dtype, out-dtype, x-format, weight-format, biasOptional-format,
     scaleOptional-format, offsetOptional-format, antiquantScaleOptional-format, antiquantOffsetOptional-format,
     groupListOptional-format, out-format, weight-length, bias-length, out-length, groupList-length,
     groupListOptional-rank, expected-tokens]
compared:
  [absent-lists-null, several-members, one-depth, antiquant-offset-given, dtypes-in-a-table, shifted-in-groups,
   whole-tiles, scaleOptional-unclear, tuning-of-the-mode, listed-groups-950, nibbles-not-transposed]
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
    tuningConfigOptional: null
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
  x.dtypes: INT16 is in no mode. The table denies 950 INT4, for which the constraints have a section.
  out.rank: The table ends at 3, but with no grouping out has the axes of x, which may be 6.
  tuningConfigOptional: The error table refuses negative numbers and those past m, which the third may be.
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
    params:
      x: {lacks: {950: [INT4]}, unclear: {a3 a2: [INT16]}}
      weight: {lacks: {950: [INT32, FRACTAL_NZ]}}
    let:
      shifted_rows_950: "[]"
      tiled_rows: "[['A8W8', [INT8], [INT8], [null], [FLOAT, BF16], [null, FLOAT], [BF16], [FRACTAL_NZ], ['stacked']]]"
      weight_groups: not is_950
      may_fall_short: not is_950 or scene != 'weights'
    errata: &tiles
      weight.formats: The table has only ND, and the modes of A2 and A3 have FRACTAL_NZ too.
  "9.0":
    params:
      x: {unclear: {"950": [FLOAT], a3 a2: [INT16]}}
      weight: {unclear: {"950": [FLOAT], a3 a2: [INT16]}}
    let:
      paired_modes: "[] if is_950 else ['A8W8']"
      transposed_nibbles: false
      may_tune: "not is_950 and scene == 'stacked' and mode in ['A8W8', 'A8W4']"
      floats_950: halves
      deep_modes: "[]"
    rules: {nibbles-not-transposed: null}
    errata: *tiles
  "8.5":
    params:
      x:
        lacks: {950: [FLOAT, FLOAT4_E2M1]}
        unclear: {"950": [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8], a3 a2: [INT16]}
      weight: {has: {950: [FRACTAL_NZ]}, lacks: {950: [FLOAT, FLOAT4_E2M1]}, unclear: {a3 a2: [INT16]}}
      biasOptional: {except: null, unclear: {a3 a2: [BF16]}}
      scaleOptional: {rank: [1, 3]}
      perTokenScaleOptional: {rank: [1, 2]}
      out: {lacks: {950: [INT32, INT8]}}
    let:
      most_listed: 128
      int8_rows_950: "[]"
      float8_rows: "[]"
      float_scenes: "by_rows + ['depth'] + ['depths'] * (not is_950)"
      tiled_rows: "[['A8W8', [INT8], [INT8], [null, BF16], [FLOAT, BF16], [null, FLOAT], [BF16], scaled_formats, ['stacked']]]"
      one_group: false
    rules:
      scales-lie-as-operands: null
      weight-length: {holds: len(weight) <= most_listed, says: weight has at most 128 members}
      some-weight: {holds: len(weight) > 0, says: weight has a member}
      several-groups: {holds: listed_groups > 1, when: groupListOptional != null, says: a group list has more than one entry}
    open: [groupListOptional-rank]
    errata:
      biasOptional.dtypes: The notes deny A2 and A3 BF16, which a row of A8W8 has.
