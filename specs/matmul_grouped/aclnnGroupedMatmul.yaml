format: 1
op: aclnnGroupedMatmul
extends: grouped
page: ops-transformer/gmm/grouped_matmul/docs/aclnnGroupedMatmul.md
header: aclnn_grouped_matmul.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT8], except: {"950": [INT8], a3 a2: [FLOAT]}, rank: [2, 6]}
  weight: {in: tensor_list, dtypes: [FLOAT16, BF16, FLOAT, INT8], except: {a3 a2: [FLOAT]}, rank: 2, length: [1, 128]}
  biasOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, FLOAT, INT32, BF16]}
  scaleOptional: {in: tensor_list, optional: true, dtypes: [UINT64]}
  offsetOptional: {in: tensor_list, optional: true, dtypes: [FLOAT]}
  antiquantScaleOptional: {in: tensor_list, optional: true, dtypes: [FLOAT16, BF16]}
  antiquantOffsetOptional: {in: tensor_list, optional: true, like: antiquantScaleOptional}
  groupListOptional: {in: int_array, optional: true}
  splitItem: {in: int64, choices: [0, 1, 2, 3]}
  y: {out: tensor_list, dtypes: [FLOAT16, BF16, INT8, FLOAT], except: {"950": [INT8]}, shape: y_shapes}
let:
  # In the terms of the later versions
  groupType: -1 if not has_one_out and (len(x) > 1 or groupListOptional == null) else 0
  listed_groups: len(groupListOptional)
  counts: "[end - start for start, end in zip([0] + groupListOptional, groupListOptional)]"
  y_shapes: "[[rows, columns] for rows, columns in zip(counts, ns)] if scene == 'split' else out_shapes"
  float_scenes: "['apart', 'weights', 'joined', 'split']"
  weight_scenes: "['apart'] if is_950 else float_scenes"
  table: rows_of_floats + rows_of_weights if is_950 else rows_of_floats[:2] + rows_of_weights + rows_of_codes
  deep_modes: "['A16'] if is_950 else ['float', 'A16', 'A8W8']"
  transposed_scenes: "['weights', 'joined', 'split'] if is_950 else []"
  one_group: false
  needs_offsets: true
rules:
  weight-length: {holds: len(weight) <= most_listed, says: weight has at most 128 members}
  some-weight: {holds: len(weight) > 0, says: weight has a member}
  several-groups: {holds: listed_groups > 1, when: groupListOptional != null, says: a group list has more than one entry}
  groupList-rises:
    holds: all(count >= 0 for count in counts)
    when: groupListOptional != null
    says: the group list starts from 0 or more, and never falls
  groupList-of-the-scene:
    holds: >-
      scene in ['apart', 'joined'] if groupListOptional == null
      else counts == [t.shape[0] for t in x] if len(x) > 1 else sum(counts) == m
    says: a group list divides all the rows of one x, or agrees with the shapes of several
errors:
  161001: [x-null, weight-null, y-null]
  161002:
    [x-dtype, weight-dtype, biasOptional-dtype, scaleOptional-dtype, offsetOptional-dtype, antiquantScaleOptional-dtype,
     antiquantOffsetOptional-dtype, y-dtype, x-format, weight-format, biasOptional-format,
     scaleOptional-format, offsetOptional-format, antiquantScaleOptional-format, antiquantOffsetOptional-format,
     y-format, weight-length, bias-length, out-length, groupList-length]
sample: grouped_sample.with_list_on_host(drawn_rows, lead.dtype, lead.rank, allowed)
independent:
  {weight: -1, biasOptional: -1, scaleOptional: -1, antiquantScaleOptional: -1, antiquantOffsetOptional: -1, y: -1}
kernel: grouped_kernel.products(arguments)
oracle: grouped_matmul.products(arguments)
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
    y: [{shape: [1, 24], dtype: FLOAT16}, {shape: [4, 16], dtype: FLOAT16}]
  result: {}
errata:
  products: The page lists 310p and gives it no dtypes, modes or limits, so every call there is open.
  groupListOptional: The constraints call it increasing, and the table says that it may stay level.
allows:
  weight-transposition-ignored: {says: only 950 takes transposed weights, products: [a3, a2]}
  inner-bias-*: {says: 950 takes no INT8 rows, products: [950]}
  codes-*: {says: 950 takes no INT8 rows, products: [950]}
  "zeros-if-groups-*-past-300": {says: there are at most 128 groups}
earlier:
  "9.1":
    errata: &as-a2
      x.dtypes: The page lists A3, and gives dtypes and modes only for A2. They stand for both.
      weight.dtypes: As for x.
  "9.0":
    params:
      x: {unclear: {"950": [FLOAT]}}
    let: {empty_groups: false, floats_950: halves}
    rules:
      groupList-rises: {holds: all(count > 0 for count in counts), says: the group list rises with every entry}
    errata: *as-a2
  "8.5":
    products: [950, a2]
    params:
      x weight: {lacks: {950: [FLOAT]}, unclear: {a2: [FLOAT]}}
      y: {lacks: {950: [FLOAT]}}
    let: {transposed_scenes: "[]"}
