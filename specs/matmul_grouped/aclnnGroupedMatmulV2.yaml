format: 1
op: aclnnGroupedMatmulV2
extends: grouped
page: ops-transformer/gmm/grouped_matmul/docs/aclnnGroupedMatmulV2.md
header: aclnn_grouped_matmul_v2.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT8], except: {"950": [INT8]}, rank: [2, 6]}
  weight: {in: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT8], rank: [2, 3], length: [1, 128]}
  biasOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, FLOAT, INT32, BF16], except: {"950": [INT32], a3 a2: [BF16]}}
  scaleOptional: {in: tensor_list, optional: true, dtypes: [UINT64]}
  offsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT]}
  antiquantScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16]}
  antiquantOffsetOptional: {in: tensor_list, optional: true, like: antiquantScaleOptional}
  groupListOptional: {in: int_array, optional: true}
  splitItem: {in: int64, choices: [0, 1, 2, 3]}
  groupType: {in: int64, choices: [-1, 0, 2]}
  # Rows past the group list keep their content.
  y:
    inout: tensor_list
    dtypes: [FLOAT16, BF16, INT8, FLOAT, INT32]
    except: {"950": [INT8, INT32], a3 a2: [INT32]}
    shape: y_shapes
let:
  listed_groups: len(groupListOptional)
  counts: "[end - start for start, end in zip([0] + groupListOptional, groupListOptional)]"
  y_shapes: "[[rows, columns] for rows, columns in zip(counts, ns)] if scene == 'split' else out_shapes"
  grouped_length: k if along_k else m
  transposed_scenes: by_rows + ['split']
  float_scenes: by_rows + ['split', 'depth']
  weight_scenes: "['apart', 'stacked'] if is_950 else by_rows + ['split']"
  code_scenes: weight_scenes
  table: rows_of_floats + rows_of_weights + rows_of_codes * (not is_950)
  deep_modes: "['A16'] if is_950 else ['float', 'A16', 'A8W8']"
  most_listed: 1024 if is_950 and mode == 'float' else 128
  one_group: false
  empty_groups: false
  needs_offsets: false
rules:
  several-groups: {holds: listed_groups > 1, when: groupListOptional != null, says: a group list has more than one entry}
  groups-within-header:
    holds: listed_groups <= 128
    when: groupListOptional != null
    says: a group list has at most the 128 entries of the header, against the page's 1,024 for 950
    witness:
      {rows: "table[:1]", scenes: "['stacked']", x: "[[129, 16]]", weight: "[[129, 16, 16]]", weight.strides: "null",
       biasOptional: "null", groupListOptional: "[one + 1 for one in range(129)]"}
  groupList-rises:
    holds: all(count >= 0 for count in counts)
    when: groupListOptional != null
    says: the group list starts from 0 or more, and never falls
  no-empty-group:
    holds: 0 not in counts[1:]
    when: groupListOptional != null
    says: the group list never stays level
    witness: {scenes: "['stacked']", groupListOptional: "[m // 2] * (g - 1) + [m] if g > 2 else [m, m]"}
  groupList-of-the-scene:
    holds: >-
      scene in ['apart', 'joined'] if groupListOptional == null
      else scene != 'apart' and (counts == [t.shape[0] for t in x] if len(x) > 1
                                 else sum(counts) <= grouped_length if is_950 and front else sum(counts) == grouped_length)
    says: >-
      the group list agrees with the shapes of several x, or divides all of one; on 950 it may fall short where each
      list has one member. With no grouping it is null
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
     y-format, weight-length, bias-length, out-length, groupList-length]
compared: [absent-lists-null, several-members, one-depth, antiquant-offset-given, no-empty-group, joined-950,
           groups-within-header]
sample: grouped_sample.with_axis_and_list_on_host(drawn_rows, lead.dtype, lead.rank, allowed)
independent:
  {weight: -1, biasOptional: -1, scaleOptional: -1, antiquantScaleOptional: -1, antiquantOffsetOptional: -1, y: -1}
kernel: grouped_kernel.products(arguments, true)
oracle: grouped_matmul.products(arguments, true)
example:  # with generated data in place of the constants
  args:
    x: [{shape: [1, 16], dtype: FLOAT16}, {shape: [4, 32], dtype: FLOAT16}]
    weight: [{shape: [16, 24], dtype: FLOAT16}, {shape: [32, 16], dtype: FLOAT16}]
    biasOptional: [{shape: [24], dtype: FLOAT16}, {shape: [16], dtype: FLOAT16}]
    scaleOptional: null
    offsetOptional: null
    antiquantScaleOptional: null
    antiquantOffsetOptional: null
    groupListOptional: null
    splitItem: 0
    groupType: -1
    y: [{shape: [1, 24], dtype: FLOAT16}, {shape: [4, 16], dtype: FLOAT16}]
  result: {}
errata:
  y.dtypes: The table has INT32, which the notes give to no product.
  groupListOptional: The error table refuses one dimension, which every array has. A list of one entry is open.
  x: For 950 the page gives transposed operands the shapes in which they lie, such as (K, M). The views are (M, K).
allows:
  empty-group-keeps-expert: {says: the group list rises}
  inner-bias-*: {says: 950 takes no INT8 rows, products: [950]}
  codes-*: {says: 950 takes no INT8 rows, products: [950]}
earlier:
  "9.1":
    errata: &as-a2
      x.dtypes: The page lists A3, and gives dtypes and modes only for A2. They stand for both.
      biasOptional.dtypes: As for x.
  "9.0":
    errata: *as-a2
  "8.5":
    products: [950, a2]
    params:
      x weight y: {lacks: {950: [FLOAT]}}
    let: {floats_950: halves, most_listed: 128}
    rules:
      joined-950: null
      weight-length: {holds: len(weight) <= most_listed, says: weight has at most 128 members}
      some-weight: {holds: len(weight) > 0, says: weight has a member}
    compared: [absent-lists-null, several-members, one-depth, antiquant-offset-given, no-empty-group,
               groups-within-header]
