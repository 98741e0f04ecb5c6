format: 1
op: aclnnGroupedMatmulV3
extends: grouped
page: ops-transformer/gmm/grouped_matmul/docs/aclnnGroupedMatmulV3.md
header: aclnn_grouped_matmul_v3.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT8], rank: [2, 6]}
  weight: {in: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT8], rank: [2, 3], length: [1, 128]}
  biasOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, FLOAT, INT32, BF16], except: {a3 a2: [BF16]}}
  scaleOptional: {in: tensor_list, optional: true, dtypes: [UINT64, INT64], unclear: {a3 a2: [INT64]}}
  offsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT]}
  antiquantScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16]}
  antiquantOffsetOptional: {in: tensor_list, optional: true, like: antiquantScaleOptional}
  groupListOptional: {in: tensor, optional: true, dtypes: [INT64], rank: [1, 2], values: {duplicates: false}}
  splitItem: {in: int64, choices: [0, 1, 2, 3]}
  groupType: {in: int64, choices: [-1, 0, 2]}
  # Rows past the group list keep their content.
  y:
    inout: tensor_list
    dtypes: [FLOAT16, BF16, INT8, FLOAT, INT32]
    except: {"950": [INT32], a3 a2: [INT32]}
    shape: out_shapes
let:
  listed_groups: groupListOptional.shape[0]
  float_scenes: by_rows + ['depth', 'depths']
  float32_scenes: "['stacked', 'depth']"
  weight_scenes: "['apart', 'stacked'] if is_950 else by_rows"
  code_scenes: "['stacked'] if is_950 else ['stacked', 'weights']"
  table: rows_of_floats + rows_of_weights + rows_of_codes
  most_listed: 1024 if is_950 and mode == 'float' else 128
  may_fall_short: not is_950 or scene != 'weights'
  needs_offsets: false
rules:
  groups-within-header:
    holds: listed_groups <= 128
    when: groupListOptional != null
    says: a group list has at most the 128 entries of the header, against the page's 1,024
    witness:
      {rows: "table[:1]", scenes: "['stacked']", x: "[[129, 16]]", weight: "[[129, 16, 16]]", weight.strides: "null",
       biasOptional: "null", groupListOptional: "[129]"}
  groupList-of-the-scene:
    holds: >-
      scene in ['apart', 'joined', 'depths'] if groupListOptional == null
      else scene != 'apart' and (is_950 or scene != 'depths') and groupListOptional.rank == 1
    says: there is a group list, of one axis, where shapes do not give the groups
  scale-by-column:
    holds: scales[0].shape == [g, n]
    when: is_known and mode == 'A8W8'
    products: [950]
    says: INT8 times INT8 has a scale for each column
    witness: {rows: rows_of_codes, scaleOptional: "[[g]]"}
  scaleOptional-unclear: {products: [a3, a2], witness: {rows: rows_of_codes, scaleOptional.dtype: INT64}}
  joined-950:
    holds: scene != 'joined' or splitItem == 2
    products: [950]
    says: several x give one result only for a splitItem of 2
    witness: {scenes: "['joined']", splitItem: "3"}
errors:
  161001: [x-null, weight-null, y-null]
  161002:
    [x-dtype, weight-dtype, biasOptional-dtype, scaleOptional-dtype, offsetOptional-dtype, antiquantScaleOptional-dtype,
     antiquantOffsetOptional-dtype, y-dtype, x-format, weight-format, biasOptional-format,
     scaleOptional-format, offsetOptional-format, antiquantScaleOptional-format, antiquantOffsetOptional-format,
     y-format, weight-length, bias-length, out-length, groupList-length,
     groupListOptional-dtype, groupListOptional-format, groupListOptional-rank]
compared: [absent-lists-null, several-members, one-depth, antiquant-offset-given, scaleOptional-unclear, joined-950,
           groups-within-header]
sample: grouped_sample.with_list_of_ends(drawn_rows, lead.dtype, lead.rank, allowed)
independent:
  {weight: -1, biasOptional: -1, scaleOptional: -1, antiquantScaleOptional: -1, antiquantOffsetOptional: -1, y: -1}
kernel: grouped_kernel.products(arguments, true)
oracle: grouped_matmul.products(arguments, true)
example:  # with generated data in place of the constants
  args:
    x: [{shape: [512, 256], dtype: FLOAT16}]
    weight: [{shape: [2, 256, 256], dtype: FLOAT16}]
    biasOptional: [{shape: [2, 256], dtype: FLOAT16}]
    scaleOptional: null
    offsetOptional: null
    antiquantScaleOptional: null
    antiquantOffsetOptional: null
    groupListOptional: {shape: [2], dtype: INT64, data: [256, 512]}
    splitItem: 2
    groupType: 0
    y: [{shape: [512, 256], dtype: FLOAT16}]
  result: {}
errata:
  products: The page lists 310p and gives it no dtypes, modes or limits, so every call there is open.
  y.dtypes: The table has INT32, which the notes give to no product.
  groupListOptional: The page calls it increasing. It may stay level, as that of aclnnGroupedMatmulV4 may.
  scaleOptional: For 950 its shape may be null beside an INT8 result, which the formula does not allow. That is open.
  x: For 950 the page gives transposed operands the shapes in which they lie, such as (K, M). The views are (M, K).
faults:
  rows-past-list-cleared: tail
  last-tile-written-whole: tail
  empty-depth-group-unwritten: stale-state
  last-group-takes-the-rest: tail
earlier:
  "9.1":
    errata: &as-a2
      x.dtypes: The page lists A3, and gives dtypes and modes only for A2. They stand for both.
      biasOptional.dtypes: As for x.
  "9.0":
    let: {one_group: false, float_scenes: "by_rows + ['depth'] + ['depths'] * (not is_950)"}
    rules:
      several-groups: {holds: listed_groups > 1, when: groupListOptional != null, says: a group list has more than one entry}
    open: [groupListOptional-rank]
    errata: *as-a2
  "8.5":
    products: [950, a2]
    params:
      x y: {lacks: {950: [FLOAT, INT8]}}
      weight: {lacks: {950: [FLOAT]}}
      biasOptional: {lacks: {950: [INT32]}}
      scaleOptional: {lacks: {950 a2: [INT64]}, unclear: {}}
    let:
      floats_950: halves
      most_listed: 128
      float_scenes: by_rows + ['depth']
      code_scenes: by_rows
      table: rows_of_floats + rows_of_weights + rows_of_codes * (not is_950)
      deep_modes: "['A16'] if is_950 else ['float', 'A16', 'A8W8']"
      may_fall_short: is_950 and scene != 'weights'
    rules:
      joined-950: null
      scale-by-column: null
      scaleOptional-unclear: null
      weight-length: {holds: len(weight) <= most_listed, says: weight has at most 128 members}
      some-weight: {holds: len(weight) > 0, says: weight has a member}
    compared: [absent-lists-null, several-members, one-depth, antiquant-offset-given, groups-within-header]
