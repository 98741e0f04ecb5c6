format: 1
op: aclnnGroupedMatmulWeightNz
extends: grouped
page: ops-transformer/gmm/grouped_matmul/docs/aclnnGroupedMatmulWeightNz.md
header: aclnn_grouped_matmul_weight_nz.h
products: [950, a3, a2]
deterministic: true
params:
  x:
    in: tensor_list
    dtypes: [FLOAT16, BF16, INT8, INT4, INT32, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    except: {"950": [INT32], a3 a2: [FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]}
    unclear: {"950": [INT4]}
    rank: [2, 6]
  weight:
    in: tensor_list
    dtypes: [FLOAT16, BF16, INT8, INT4, INT32, FLOAT, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    formats: [FRACTAL_NZ]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]}
    rank: [2, 3]
    storage: tiled_shape(weight, 32 if weight.dtype == FLOAT4_E2M1 else null)
    length: [1, 128]
  biasOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, FLOAT, INT32, BF16]}
  scaleOptional:
    in: tensor_list
    optional: true
    dtypes: [UINT64, INT64, BF16, FLOAT, FLOAT8_E8M0]
    except: {a3 a2: [FLOAT8_E8M0]}
    unclear: {a3 a2: [INT64]}
  offsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT]}
  antiquantScaleOptional:
    {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16, FLOAT8_E8M0], except: {"950": [BF16], a3 a2: [FLOAT8_E8M0]}}
  antiquantOffsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16]}
  perTokenScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT, FLOAT8_E8M0], except: {a3 a2: [FLOAT8_E8M0]}}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [1, 2]}
  activationInputOptional: &reserved {in: tensor_list, optional: true, dtypes: [FLOAT]}  # with no dtypes on the page
  activationQuantScaleOptional: *reserved
  activationQuantOffsetOptional: *reserved
  splitItem: {in: int64, choices: [0, 1, 2, 3]}
  groupType: {in: int64, choices: [-1, 0, 2]}
  groupListType: {in: int64, choices: [0, 1, 2]}
  actType: {in: int64, choices: [0, 1, 2, 3, 4, 5]}
  tuningConfigOptional: {in: int_array, optional: true}
  quantGroupSize: {in: int64}
  out: {out: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT32], shape: out_shapes}
  activationFeatureOutOptional: {out: tensor_list, optional: true, dtypes: [FLOAT]}
  dynQuantScaleOutOptional: {out: tensor_list, optional: true, dtypes: [FLOAT]}
let:
  table: >-
    float_rows_950 + int8_rows_950 + mx_rows + mixed_rows if is_950
    else a2_rows + [['A4W4', nibbles, [INT32], [null], [UINT64], [null, FLOAT], halves, [FRACTAL_NZ], ['stacked']]]
  mx_scenes: "['stacked', 'weights']"
  mx_rows: >-
    [['MX', [FLOAT8_E4M3FN], [FLOAT8_E4M3FN], [null], [FLOAT8_E8M0], [FLOAT8_E8M0], floats, [FRACTAL_NZ], mx_scenes]]
  mixed_rows: >-
    [['MxA8W4', [FLOAT8_E4M3FN], [FLOAT4_E2M1], [null, one], [FLOAT8_E8M0], [FLOAT8_E8M0], [one], [FRACTAL_NZ], mx_scenes]
     for one in halves]
  scaled_formats: "[FRACTAL_NZ]"
  formats_950: "[FRACTAL_NZ]"
  floats_950: halves
  integers_950: "[INT32]"
  float_scenes: by_rows
  paired_modes: "['A8W8', 'MX'] if is_950 else ['float', 'A8W8', 'A4W4']"
  deep_modes: "[] if is_950 else ['float']"
  one_group: false
  may_fall_short: is_950 and scene != 'weights'
  may_tune: scene == 'stacked' and mode == 'A8W4'
  tuning_length: 2
  told_group: group if in_groups and (group < k or (mode == 'A8W4' and offsets == null and k == 256)) else 0
left_out:
  float4-rows:
    when: x[0].dtype in [FLOAT4_E2M1, FLOAT4_E1M2]
    products: [950]
    says: FLOAT4 times FLOAT4, whose tiles no page gives
  packed-tiles:
    when: >-
      weight[0].dtype in [INT4, INT32, FLOAT, FLOAT4_E1M2] or (weight[0].dtype == FLOAT4_E2M1 and x[0].dtype in halves)
    products: [950]
    says: 4-bit weights other than FLOAT4_E2M1 beside FLOAT8, whose tiles on 950 no page gives
rules:
  x-contiguous: {holds: all(t.contiguous or is_transposed(t) for t in x), says: x is contiguous or transposed}
  weight-contiguous:
    {holds: all(t.contiguous or is_transposed(t) for t in weight), says: weight is contiguous or transposed}
  scaleOptional-contiguous:
    {holds: in_blocks or all(t.contiguous for t in scaleOptional), when: scaleOptional != null,
     says: only scales of blocks may be views}
  antiquantScaleOptional-contiguous:
    {holds: in_blocks or all(t.contiguous for t in antiquantScaleOptional), when: antiquantScaleOptional != null,
     says: only scales of blocks may be views}
  perTokenScaleOptional-contiguous:
    {holds: in_blocks or all(t.contiguous for t in perTokenScaleOptional), when: perTokenScaleOptional != null,
     says: only scales of blocks may be views}
  scaleOptional-unclear:
    products: [a3, a2]
    witness: {rows: "[row for row in table if row[0] == 'A8W4']", scaleOptional.dtype: INT64}
  several-groups:
    holds: listed_groups > 1
    when: groupListOptional != null
    says: a group list has more than one entry
    witness: {rows: "table[:1]", scenes: "['stacked']", weight: "[[1, k, 16]]", weight.strides: "null", biasOptional: "null",
              groupListOptional: "[1]", groupListType: "1"}
  asymmetric-shapes:
    holds: "[k, n] in [[7168, 4096], [2048, 7168]]"
    when: mode == 'A8W4' and offsets != null
    products: [a3, a2]
    says: with an offset, k and n are 7,168 and 4,096, or 2,048 and 7,168
    witness: {rows: "[row[:6] + [[FLOAT16]] + row[7:] for row in table if row[0] == 'A8W4']",
              scaleOptional: "[[g, 1, n]]", offsetOptional: "[[g, 1, n]]"}
  group-size-fits: {holds: "quantGroupSize in [0, told_group]", when: is_known, says: quantGroupSize is 0 or the size of a group}
  group-size-told:
    holds: quantGroupSize == told_group
    when: is_known
    says: quantGroupSize is the size of the groups along k of INT4 weights, and else 0
    witness: {rows: "[row for row in table if row[0] in ['A8W4', 'A4W4']]", quantGroupSize: "0"}
  whole-groups: {products: [a3, a2]}
errors:
  161001: [x-null, weight-null, out-null, weight-member-null, x-null-alone, out-null-alone]
  161002:
    [x-dtype, weight-dtype, biasOptional-dtype, scaleOptional-dtype, offsetOptional-dtype, antiquantScaleOptional-dtype,
     antiquantOffsetOptional-dtype, groupListOptional-dtype, out-dtype, x-format, biasOptional-format,
     scaleOptional-format, offsetOptional-format, antiquantScaleOptional-format, antiquantOffsetOptional-format,
     groupListOptional-format, out-format, weight-length, bias-length, out-length, groupList-length,
     expected-tokens]
compared:
  [absent-lists-null, several-members, one-depth, dtypes-in-a-table, shifted-in-groups, whole-tiles, several-groups,
   scaleOptional-unclear, tuning-of-the-mode, asymmetric-shapes, group-size-told]
untestable:
  offsetOptional-*: no valid call that is small enough has an offset to change
  antiquantOffsetOptional-*: no mode of the tables has an antiquantOffset
  antiquant-offset-given: no mode of the tables has an antiquantOffset
  offset-shape: no valid call that is small enough has an offset to change
draw:
  quantGroupSize: told_group
independent:
  - {weight: -1, biasOptional: -1, scaleOptional: n_axis_of_scale, offsetOptional: -1,
     antiquantScaleOptional: n_axis_of_scale, antiquantOffsetOptional: -1, out: n_axis_of_out}
kernel: grouped_kernel.products(arguments)
oracle: grouped_matmul.products_beside_reserved(arguments)
example:  # with generated data in place of the constants
  args:
    x: [{shape: [512, 256], dtype: BF16}]
    weight: [{shape: [2, 256, 256], dtype: BF16, format: FRACTAL_NZ}]
    biasOptional: null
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
    quantGroupSize: 0
    out: [{shape: [512, 256], dtype: BF16}]
    activationFeatureOutOptional: null
    dynQuantScaleOutOptional: null
  result: {}
errata:
  products: The page lists 310p and gives it no dtypes, modes or limits, so every call there is open.
  x.dtypes: The table denies 950 INT4, for which the constraints have a section.
  scaleOptional.dtypes: The table allows A2 and A3 INT64, and none of their modes has it.
  groupListOptional: >-
    The error table refuses one "dimension", which every example has. The constraints refuse a single entry, so that
    is open. For A2 and A3 they want the groups to fill x, and the table lets them end sooner. Such a call is judged,
    but not drawn.
  weight: Its format is in the error table, but the page reads any weight as FRACTAL_NZ, so another is open.
allows:
  "nibbles-*": {says: INT4 on 950 is left out, products: [950]}
  shift-correction-lost: {says: INT4 on 950 is left out, products: [950]}
  crash-on-one-element tail-unwritten input-tail-unread: {says: k and n are whole tiles, products: [a3, a2]}
earlier:
  "9.1":
    params:
      x: {lacks: {950: [INT4]}, unclear: null}
    let: {mx_scenes: "['stacked']", tuning_length: 1}
  "9.0":
    params:
      x: {lacks: {950: [FLOAT4_E2M1, FLOAT4_E1M2]}}
      weight: {lacks: {950: [FLOAT4_E1M2, FLOAT8_E4M3FN]}, unclear: {"950": [FLOAT, INT32]}}
      scaleOptional: {lacks: {950: [FLOAT8_E8M0]}}
      out: {has: {950 a3 a2: [INT8]}}
    let:
      mx_rows: "[]"
      integers_950: "[]"
      transposed_nibbles: false
      paired_modes: "[] if is_950 else ['float', 'A8W8', 'A4W4']"
  "8.5":
    params:
      weight: {has: {950 a3 a2: [ND]}}
    let: {most_listed: 128, has_activations: not is_950, mixed_rows: "[]"}
    left_out:
      unpaired-scales:
        {when: "x[0].dtype == FLOAT8_E4M3FN", products: [950], says: "FLOAT8 times FLOAT4, with scales that are not in pairs"}
    rules:
      scales-lie-as-operands: null
      weight-length: {holds: len(weight) <= most_listed, says: weight has at most 128 members}
      some-weight: {holds: len(weight) > 0, says: weight has a member}
    untestable:
      antiquantScaleOptional-*: its modes are left out
