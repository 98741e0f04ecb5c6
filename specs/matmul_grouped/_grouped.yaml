# A product for each group. oracles/grouped_call.py explains the modes and the scenes. The operator lists what
# goes together in `table`, as rows of [mode, x, weight, bias, scale, perTokenScale, out, weight's format, scenes].
# `further_rows` are those that frameworks pass although the page lacks them.
format: 1
extends: aclnn
params:
  x: {values: {min: "-16 if x[0].dtype == HIFLOAT8 else -inf", max: "16 if x[0].dtype == HIFLOAT8 else inf",
               finite: "x[0].dtype == HIFLOAT8"}}
  weight: {values: {min: "-16 if w0.dtype == HIFLOAT8 else -inf", max: 16 if w0.dtype == HIFLOAT8 else inf,
                    finite: w0.dtype == HIFLOAT8}}
let:
  is_950: product == '950'
  halves: "[FLOAT16, BF16]"
  floats: "[FLOAT16, BF16, FLOAT]"
  nibbles: "[INT4, INT32]"
  by_rows: "['apart', 'stacked', 'weights', 'joined']"
  # What a page allows beside its table
  further_rows: "[]"
  paired_modes: "[]"
  deep_modes: "['A16'] if is_950 else []"
  transposed_scenes: by_rows
  one_group: true
  transposed_nibbles: true
  weight_groups: true
  weight_offsets: true
  empty_groups: true
  most_listed: 128
  may_fall_short: true
  allowed: >-
    [product, paired_modes, deep_modes, transposed_scenes, one_group, transposed_nibbles, weight_groups,
     weight_offsets, empty_groups]

  # The call. An empty list stands for null.
  x0: x[0]
  w0: weight[0]
  biases: biasOptional or null
  scales: scaleOptional or antiquantScaleOptional or null
  offsets: offsetOptional or antiquantOffsetOptional or null
  tokens: perTokenScaleOptional or null
  along_k: groupType == 2
  has_one_out: splitItem > 1
  scene: >-
    'apart' if groupType == -1 else ('depth' if has_one_out else 'depths') if along_k else 'split' if not has_one_out
    else 'joined' if len(x) > 1 else 'stacked' if w0.rank > 2 else 'weights'
  g: listed_groups if scene == 'depth' else w0.shape[0] if scene == 'stacked' else len(weight)
  front: "[g] if scene in ['stacked', 'depth'] else []"
  m: sum(prod(t.shape[:-1]) for t in x)
  k: x0.shape[-1] * (8 if x0.dtype == INT32 else 1)
  ks: "[w.shape[-2] for w in weight]"
  ns: "[w.shape[-1] * (8 if w.dtype == INT32 else 1) for w in weight]"
  n: ns[0]
  transposed: is_transposed(w0)
  mode: >-
    ('float' if w0.dtype in floats else 'A16') if x0.dtype in floats else 'A4W4' if x0.dtype in nibbles
    else ('A8W8' if w0.dtype == INT8 else 'A8W4') if x0.dtype == INT8
    else 'MxA8W4' if w0.dtype == FLOAT4_E2M1 and x0.dtype != FLOAT4_E2M1
    else 'F8' if scales == null or tokens == null else 'MX' if scales[0].dtype == FLOAT8_E8M0
    else 'G-B' if (n > 1 and scales[0].shape == [k // 128 + g, ceil_div(n, 128)] if along_k else scales[0].rank > 2)
    else 'F8'
  kinds: >-
    [null if one == null else UINT64 if one[0].dtype == INT64 and not is_950 else one[0].dtype
     for one in [x, weight, biases, scales, tokens, out]] + [w0.format, scene]
  is_listed: any(all(kind in cell for kind, cell in zip(kinds, row[1:])) for row in table if row[0] == mode)
  is_known: >-
    is_listed or any(all(kind in cell for kind, cell in zip(kinds, row[1:])) for row in further_rows if row[0] == mode)
  is_anti: mode in ['A16', 'MxA8W4']
  in_blocks: mode in ['MX', 'MxA8W4', 'G-B']
  in_groups: mode in ['A16', 'A8W4', 'A4W4'] and scales[0].rank == len(front) + 2
  group: max(ks[0] // max(scales[0].shape[-2], 1), 1) if in_groups else 0
  pair: "[] if mode == 'G-B' else [2]"
  block: 128 if mode == 'G-B' else 64
  blocks: k // block + g if along_k else ceil_div(k, block)
  scale_shapes: >-
    [([] if along_k else front) + [blocks, n if pair else ceil_div(n, block)] + pair] * len(weight) if in_blocks
    else [front + ([depth // group] if in_groups else []) + [columns] for depth, columns in zip(ks, ns)]
  out_shapes: >-
    [t.shape[:-1] + [columns] for t, columns in zip(x, ns)] if scene == 'apart'
    else [[m, columns] for columns in ns] if scene == 'depths' else [(front if along_k else []) + [m, n]]
  arguments: >-
    [mode, scene, x, weight, biases, scales, offsets, tokens, groupListOptional, groupListType, actType, out]
  # The axes that `independent` names
  n_axis_of_scale: "-2 if in_blocks else [] if scales != null and scales[0].rank == len(front) else -1"
  n_axis_of_out: "[] if w0.dtype == INT32 or mode == 'G-B' else -1"
rules:
  # Lists
  weight-length:
    holds: 1 <= len(weight) <= most_listed
    says: weight has from 1 to as many members as the product takes in this mode
  bias-length: {holds: len(biases) == len(weight), when: biases != null, says: there is a bias for each weight}
  out-length:
    holds: len(out) == (1 if has_one_out else len(weight))
    when: 0 <= splitItem <= 3
    says: there is one result for a splitItem of 2 or 3, and else one for each weight
  groupList-length:
    holds: listed_groups == len(weight)
    when: groupListOptional != null and splitItem in [0, 1]
    says: with a result for each weight, the group list has an entry for each too
  lists-of-the-scene:
    holds: >-
      len(x) == (len(weight) if scene in ['apart', 'joined'] else 1)
      and (len(weight) == 1 if front else len(weight) > 1 or scene == 'apart')
      and not (scene == 'apart' and has_one_out)
      and all(w.rank == (3 if scene == 'stacked' else 2) for w in weight)
    says: x and weight are one tensor or many as the scene asks, and only a stacked weight has three axes
  several-members:
    holds: len(weight) > 1
    when: scene == 'apart'
    says: with no grouping there are several products
    witness: {scenes: "['apart']", x: "[[3, 64]]", weight: "[[64, 64]]", weight.strides: "null", biasOptional: "null",
              groupListOptional: "null"}
  members-alike:
    holds: >-
      all(one == null or len(one) < 2 or same([[t.dtype, t.format, t.rank] for t in one])
          for one in [x, weight, biases, scales, offsets, out])
    says: the members of a list agree on dtype, format and rank
  absent-lists-null:
    holds: all(one == null or len(one) > 0 for one in optional_lists)
    says: a list that is not used is null, and not empty as torch_npu may pass it
    witness: {offsetOptional: "[]"}

  # Modes
  dtypes-go-together: {holds: is_known, says: "the dtypes, the weight's format and the scene make up a mode"}
  factors-of-the-mode:
    holds: >-
      not (scaleOptional or offsetOptional if is_anti else antiquantScaleOptional or antiquantOffsetOptional)
      and (offsets == null or (offsets[0].dtype == x0.dtype and w0.dtype in [INT8] + nibbles if mode == 'A16'
                               else mode == 'A8W4' and weight_offsets and out[0].dtype == FLOAT16))
    says: >-
      only weights that are dequantised first have antiquant factors, and only integer ones an offset; offsetOptional
      is for INT8 times INT4 with a FLOAT16 result
    witness: {offsetOptional: "[[g, 1, n]]"}
  antiquant-offset-given:
    holds: offsets != null or (is_950 and not needs_offsets)
    when: mode == 'A16'
    says: there is an antiquantOffset, unless the table allows null
    witness: {rows: "[row for row in table if row[0] == 'A16']", antiquantOffsetOptional: "null"}

  # Shapes
  not-empty: {holds: g > 0 and min(ks) > 0 and min(ns) > 0, says: "there is a group, and neither k nor n is 0"}
  x-axes:
    holds: x0.rank == 2 or (scene == 'apart' and mode in deep_modes and groupListOptional == null)
    says: x has two axes, or up to six in some modes with no grouping
  same-depth:
    holds: >-
      sum(ks) <= k if scene == 'depths' else [t.shape[-1] for t in x] == ks if len(x) > 1
      else all(depth == k for depth in ks)
    says: x and weight agree on k, which the weights of several results along k may not exceed together
  one-depth:
    holds: same(ks)
    when: scene == 'joined'
    says: groups along m share their k
    witness: {scenes: "['joined']", x: "[[3, 64], [5, 128]]", weight: "[[64, 64], [128, 64]]", weight.strides: "null",
              biasOptional: "null", groupListOptional: "null"}
  same-columns: {holds: same(ns), when: has_one_out, says: the weights of one result share their n}
  group-count:
    holds: (groupListOptional == null or listed_groups == g) and g <= 1024
    says: the group list has an entry for each group, of which there are at most 1,024
  bias-shape:
    holds: not along_k and all(t.shape == front + [columns] for t, columns in zip(biases, ns))
    when: biases != null
    says: a bias has an element for each column of each group, and groups along k have none
  scale-shape:
    holds: >-
      member_shapes(scales) == scale_shapes and (in_groups or mode != 'A8W4')
      or (is_950 and mode in ['A8W8', 'F8'] and member_shapes(scales) in [[[g]], [[g, 1]]])
    when: scales != null and is_known
    says: the weights' scales have the shape that the mode gives them
  offset-shape:
    holds: member_shapes(offsets) == member_shapes(scales) and (mode != 'A8W4' or group == k)
    when: offsets != null and scales != null and is_known
    says: the offsets have the shape of the scales, which in INT8 times INT4 is then one for each column
  last-axes-fit:
    holds: >-
      max(m, k, max(ks), max(ns)) < 2**31 - 32 if is_950
      else all(t.shape[-2 if is_transposed(t) else -1] < 65536 for t in x + weight)
    says: the axis of x and of weight that is last in memory is below 65,536; on 950, every axis fits INT32
    witness: {rows: "table[:1]", scenes: "['apart']", x: "[[1, 2**31 if is_950 else 65536]] * 2",
              weight: "[[2**31 if is_950 else 65536, 1]] * 2", weight.strides: "null", biasOptional: "null",
              groupListOptional: "null"}

  # Views
  x-transposed-along-k:
    holds: all(is_transposed(t) == along_k for t in x)
    says: x is a transposed view for groups along k, and only then
    witness: {x.strides: "[[1, 3]]", x: "[[3, 64]]"}
  weight-transposed-where-allowed:
    holds: >-
      all(is_transposed(w) == transposed for w in weight)
      and (scene in transposed_scenes and mode != 'A8W4' and w0.dtype != INT32
           and (mode != 'A4W4' or (transposed_nibbles and w0.format != ND)) if transposed
           else mode != 'MxA8W4' and (mode != 'A16' or w0.dtype in [INT8] + nibbles))
    says: all weights or none are transposed views, as the mode and the scene allow
    witness: {weight: "[[64, 64]] * 2", weight.strides: "[[64, 1], [1, 64]]"}
compared: [absent-lists-null, several-members, one-depth, antiquant-offset-given]
draw:
  # What a witness may change about the sample
  rows: "[row for row in table if lead.dtype in row[1]]"
  scenes: "null"
  drawn_rows: "[row[:8] + [scenes] for row in rows if scenes[0] in row[8]] if scenes else rows"
dims:
  groups: g
  m: m
  k: k
  n: n
data: grouped_data.data(arguments, may_fall_short, not is_950)
faults:
  empty-group-keeps-expert: degenerate-shape
  boundary-one-late: tail
  boundary-rounded-to-tile: tail
  last-group-unwritten: tail
  scale-of-previous-expert: specialised-path
  bias-of-previous-expert: specialised-path
  weight-transposition-ignored: non-contiguous
  column-scales-restart: tail
  depth-tail-lost: tail
  bias-in-every-tile: tail
  tile-sums-in-16-bits: precision
with:
  y:  # the first three versions, in the terms of the later ones
    let:
      out: y
      groupListType: 0
      actType: 0
      perTokenScaleOptional: "null"
      optional_lists: "[biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional]"
      rows_of_floats: >-
        [['float', [one], [one], [null, one, FLOAT], [null], [null], [one], [ND], float_scenes] for one in floats_950]
        if is_950 else
        [['float', [one], [one], [null, FLOAT if one == BF16 else one], [null], [null], [one], [ND],
          float32_scenes if one == FLOAT else float_scenes] for one in floats]
      rows_of_weights: >-
        [['A16', [one], [INT8], [null] + ([one] if one == FLOAT16 else [FLOAT] + [one] * is_950), [one], [null], [one],
          [ND], weight_scenes] for one in halves]
      rows_of_codes: >-
        [['A8W8', [INT8], [INT8], [null, INT32], [UINT64] + [INT64] * is_950, [null], [INT8], [ND], code_scenes]]
      float_scenes: by_rows
      float32_scenes: float_scenes
      weight_scenes: float_scenes
      code_scenes: float_scenes
      floats_950: floats
    rules:
      x-contiguous: {holds: all(t.contiguous or is_transposed(t) for t in x), says: x is contiguous or transposed}
      weight-contiguous:
        {holds: all(t.contiguous or is_transposed(t) for t in weight), says: weight is contiguous or transposed}
      scales-by-column:
        holds: not in_groups
        when: is_known
        says: a weight has one scale for each column
        witness: {rows: "[row for row in table if row[0] == 'A16']", antiquantScaleOptional: "[[1, one] for one in ns]"}
    untestable:
      offsetOptional-*: no mode of the page has an offset
    faults:
      offset-of-previous-expert: specialised-path
      offset-sign-flipped: dispatch
      inner-bias-after-scale: precision
      codes-truncated: precision
      codes-not-saturated: special-values
  actType:
    params:
      groupListOptional: {values: {duplicates: false}}  # a broadcast view would repeat its entries
    let:
      listed_groups: groupListOptional.shape[0]
      optional_lists: >-
        [biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional,
         perTokenScaleOptional] + reserved
      reserved: >-
        [activationInputOptional, activationQuantScaleOptional, activationQuantOffsetOptional,
         activationFeatureOutOptional, dynQuantScaleOutOptional]
      needs_offsets: false
      most_listed: "1024 if is_950 and x0.dtype != INT8 and mode not in ['A16', 'MxA8W4'] else 128"
      has_activations: true
      may_activate: >-
        has_activations and mode == 'A8W8' and out[0].dtype in halves and scales[0].dtype in floats
        and (not is_950 or (scales[0].shape == [g, n] and n > 1))
      tile_width: "64 if w0.dtype in [INT4, INT32, FLOAT4_E2M1] else 16 if w0.dtype in halves else 32"
      # Rows that several pages share
      packed: "[UINT64, INT64]"
      float8s: "[[HIFLOAT8], [FLOAT8_E5M2, FLOAT8_E4M3FN]]"
      float_scenes: by_rows + ['depth', 'depths']
      scaled_formats: "[ND, FRACTAL_NZ]"
      a2_rows: >-
        [['float', [FLOAT16], [FLOAT16], [null, FLOAT16], [null], [null], [FLOAT16], scaled_formats, float_scenes],
         ['float', [BF16], [BF16], [null, FLOAT], [null], [null], [BF16], scaled_formats, float_scenes],
         ['A8W8', [INT8], [INT8], [null, INT32], [BF16], [null, FLOAT], [BF16], scaled_formats, ['stacked']],
         ['A8W8', [INT8], [INT8], [null, INT32], [FLOAT], [null, FLOAT], [FLOAT16], scaled_formats, ['stacked']],
         ['A4W4', [INT4], [INT4], [null], [UINT64], [null, FLOAT], halves, scaled_formats, ['stacked']],
         ['A8W4', [INT8], nibbles, [FLOAT], [UINT64], [FLOAT], halves, scaled_formats, ['stacked']]]
      a2_plain_rows: >-
        [['float', [FLOAT], [FLOAT], [null, FLOAT], [null], [null], [FLOAT], [ND], float32_scenes],
         ['A8W8', [INT8], [INT8], [null, INT32], [UINT64], [null], [INT8], [ND], ['stacked']],
         ['A8W8', [INT8], [INT8], [null, INT32], [null], [null], [INT32], scaled_formats, ['stacked']],
         ['A16', [FLOAT16], [INT8, INT4], [null, FLOAT16], [FLOAT16], [null], [FLOAT16], [ND], by_rows],
         ['A16', [BF16], [INT8, INT4], [null, FLOAT], [BF16], [null], [BF16], [ND], by_rows]]
      float32_scenes: float_scenes
      float_rows_950: >-
        [['float', [one], [one], [null, one, FLOAT], [null], [null], [one], formats_950, float_scenes]
         for one in floats_950]
      floats_950: floats
      formats_950: "[ND]"
      int8_rows_950: >-
        [['A8W8', [INT8], [INT8], [null, INT32], packed, [null], halves, formats_950, ['stacked']],
         ['A8W8', [INT8], [INT8], [null, INT32, BF16, FLOAT], [BF16, FLOAT], [null, FLOAT], [BF16], formats_950, ['stacked']],
         ['A8W8', [INT8], [INT8], [null, INT32, FLOAT16, FLOAT], [FLOAT], [null, FLOAT], [FLOAT16], formats_950, ['stacked']]]
        + [['A8W8', [INT8], [INT8], [null, INT32], packed + [null] * (one == INT32), [null], [one], formats_950, ['stacked']]
           for one in integers_950]
      integers_950: "[INT8, INT32]"
      float8_scenes: "['stacked', 'depth']"
      float8_rows: >-
        [row for codes in float8s for row in
         [['F8', codes, codes, [null], packed, [null], floats, [ND], ['stacked']],
          ['F8', codes, codes, [null], [FLOAT], [null, FLOAT], floats, [ND], float8_scenes],
          ['G-B', codes, codes, [null], [FLOAT], [FLOAT], floats, [ND], float8_scenes]]]
        + [['MX', float8s[1], float8s[1], [null], [FLOAT8_E8M0], [FLOAT8_E8M0], floats, [ND], float8_scenes]] * 2
        + [['MX', [FLOAT4_E2M1], [FLOAT4_E2M1], [null, FLOAT], [FLOAT8_E8M0], [FLOAT8_E8M0], floats, [ND], ['stacked']]]
      weight_rows_950: >-
        [['A16', [one], codes, [null, one] + [FLOAT] * (one == BF16), [one], [null], [one], [ND], scenes_of_codes]
         for one in halves
         for codes, scenes_of_codes in [[[INT8, INT4], ['apart', 'stacked']], [float8s[0] + float8s[1], ['stacked']]]]
      further_rows: >-
        [['A8W8', [INT8], [INT8], [null, INT32], [FLOAT, BF16], [null, FLOAT], halves, scaled_formats, ['stacked', 'weights']],
         ['A8W4', [INT8], nibbles, [FLOAT], [UINT64], [FLOAT], halves, scaled_formats, ['weights']],
         ['A16', [BF16], [INT32], [null, FLOAT], [BF16], [null], [BF16], scaled_formats, ['stacked']],
         ['A16', [FLOAT16], [INT32], [null, FLOAT16], [FLOAT16], [null], [FLOAT16], scaled_formats, ['stacked']]]
        if not is_950 else []
    rules:
      reserved-unused:
        holds: not any(reserved)
        says: the parameters of an activation's input and quantisation are null
        witness: {activationInputOptional: "[[m, n]]"}
      dtypes-in-a-table:
        holds: is_listed or not is_known
        products: [a3, a2]
        says: the page has a row for the mode, and not only a framework
        witness: {rows: "further_rows[:2]"}
      groupList-of-the-scene:
        holds: >-
          scene in ['apart', 'joined', 'depths'] if groupListOptional == null
          else scene != 'apart' and (is_950 or scene != 'depths')
          and groupListOptional.shape[1:] == [2] * (groupListType == 2)
        says: there is a group list where shapes do not give the groups; it has pairs for a groupListType of 2
      groupListType-of-the-mode:
        holds: >-
          groupListType == 1 if mode == 'A8W4'
          else groupListType != 2 or (mode in paired_modes and groupListOptional != null and (scene == 'stacked' or not is_950))
        says: INT8 times INT4 takes counts, and only some modes take pairs, which then have a group list
        witness: {rows: "[row for row in table if row[0] in ['A8W4', 'float']]", groupListType: "2"}
      act-of-the-mode:
        holds: actType == 0 or (may_activate and actType != 3)
        says: only INT8 times INT8 with a floating scale for each column has an activation, and none is by erf
      token-scale-shape:
        holds: >-
          member_shapes(tokens) in ([[[m, blocks] + pair]] if in_blocks else
                                    [[(front if along_k else []) + [m]]] + [[[g]], [[g, 1]]] * (mode == 'F8'))
        when: tokens != null and is_known
        says: perTokenScale has the shape that the mode gives it
      whole-groups:
        holds: >-
          all(depth % group == 0 for depth in ks)
          and (k % 2 == 0 if mode == 'A8W4' else group % 2 == 0 if mode == 'A4W4'
               else weight_groups and w0.dtype != INT8
               and (group in [32, 64, 128, 256] if is_950 else group % 2 == 0 or not transposed))
        when: is_known and in_groups
        says: only INT4 has scales for groups along k, whose size divides k and is one that the mode takes
        witness: {rows: "[row[:2] + [[INT4]] + row[3:] for row in table if INT4 in row[2]]", scenes: "['stacked']",
                  scaleOptional: "[[g, k - 1, n]]", antiquantScaleOptional: "null"}
      shifted-groups:
        holds: group in [256, k] and k <= 18432
        when: is_known and mode == 'A8W4' and in_groups and offsets == null
        says: INT8 times INT4 has a k of at most 18,432, in groups of 256 or as one
        witness:
          {rows: "[row for row in table if row[0] == 'A8W4']", offsetOptional: "null", scaleOptional: "[[g, 4, n]]"}
      shifted-in-groups:
        holds: group == 256 or group != k
        when: is_known and mode == 'A8W4' and in_groups and offsets == null
        says: with no offset, INT8 times INT4 has groups of 256; vllm-ascend also passes one scale for each column
        witness:
          {rows: "[row for row in table if row[0] == 'A8W4']", offsetOptional: "null", scaleOptional: "[[g, 1, n]]"}
      nibbles-fill-words:
        holds: >-
          all(w.shape[-2 if transposed else -1] % 2 == 0 or w.dtype == INT32 for w in weight)
          and (mode not in ['A8W4', 'A4W4'] or (n % 8 == 0 and k % 2 == 0))
          and (mode != 'MX' or (k % 2 == 0 and k > 2))
          and (mode != 'A4W4' or not transposed or group % 64 == 0)
        when: is_known and w0.dtype in [INT4, INT32, FLOAT4_E2M1]
        says: >-
          the inner axis of 4-bit weights is even. Beside integer rows n is a multiple of 8, and transposed groups
          are multiples of 64. FLOAT4 rows have an even k above 2
        witness: {rows: "[row[:2] + [row[2][-1:] if row[0] == 'A16' else row[2][:1]] + row[3:] for row in table if INT4 in row[2] or FLOAT4_E2M1 in row[2]]",
                  scenes: "['stacked']", weight: "[[2, 64, 7]]", weight.strides: "null"}
      whole-tiles:
        holds: all(size % tile_width == 0 for size in ks + ns)
        when: w0.format != ND and not (is_950 and mode in ['A8W8', 'MX'])
        says: k and n of a FRACTAL_NZ weight are whole numbers of 32 bytes
        witness: {rows: "[row[:7] + [[FRACTAL_NZ]] + row[8:] for row in table[:1]]", scenes: "['stacked']",
                  x: "[[9, 20]]", weight: "[[2, 20, 24]]", weight.strides: "null", biasOptional: "null",
                  groupListOptional: "[2]", groupListType: "1"}
      no-single-line:
        holds: min(ks + ns) > 1 if w0.format != ND else scales[0].shape == [g, n] and n > 1
        when: w0.format != ND or (is_known and out[0].dtype == INT8)
        products: [950]
        says: neither k nor n of a FRACTAL_NZ weight is 1, and an INT8 result has no scale for a whole group
        witness: {scenes: "['stacked']", weight: "[[2, 1, 1]]", weight.strides: "null", weight.format: FRACTAL_NZ}
      scales-lie-as-operands:
        holds: >-
          all(s.strides == [2 ** len(pair) * one for one in transposed_strides(s.shape[:s.rank - len(pair)])] + [1] * len(pair)
              if is_swapped else s.contiguous and (s.numel == 0 or not s.strides or s.strides[-2 - len(pair)] == prod(s.shape[-1 - len(pair):]))
              for members, is_swapped in [[scales, transposed], [tokens, along_k]] for s in members)
        when: is_known and in_blocks
        products: [950]
        says: scales of blocks are a transposed view if their operand is, and otherwise contiguous
        witness: {rows: "[row for row in table if FLOAT8_E8M0 in row[4]]", scenes: "['stacked']",
                  perTokenScaleOptional.strides: "[[99, 7, 3]]"}
    untestable:
      activation[IQF]*: no valid call has the parameter
      dynQuant*: no valid call has the parameter
    draw:
      actType: "pick([0, 0, 1, 2, 4, 5]) if may_activate else 0"
      activationInputOptional: "null"
      activationQuantScaleOptional: "null"
      activationQuantOffsetOptional: "null"
      activationFeatureOutOptional: "null"
      dynQuantScaleOutOptional: "null"
    sample: grouped_sample.sample(drawn_rows, lead.dtype, lead.rank, allowed)
    faults:
      counts-read-as-cumulative: dispatch
      pairs-name-no-expert: dispatch
      groups-past-the-buffer-lost: buffer-budget
      token-scales-restart-in-group: tail
      row-scales-restart: tail
      group-scales-swapped: specialised-path
      group-scales-restart: buffer-budget
      scales-in-bfloat16: precision
      inner-bias-after-scale: precision
      nibbles-unsigned: dispatch
      nibbles-swapped-in-words: dispatch
      shift-correction-lost: specialised-path
      gelu-forms-swapped: dispatch
      activation-before-token-scale: specialised-path
  tuningConfigOptional:
    let:
      tuning: tuningConfigOptional or null
    left_out:
      swapped-tiles:
        when: len(tuningConfigOptional) > 1 and tuningConfigOptional[1] != 0
        says: INT4 weights that are transposed before they are tiled, whose descriptor no page gives
    rules:
      x-null-alone: {holds: null not in x or null in out, says: no member of x is null beside a result}
      out-null-alone: {holds: null not in out or null in x, says: no result is null beside a member of x}
      expected-tokens:
        holds: 0 <= tuning[0] <= m
        when: tuning != null and may_tune
        says: an expert expects from 0 to m tokens
        witness: {rows: "[row for row in table if row[0] == 'A8W4']", tuningConfigOptional: "[pick([-1, m + 1])] + [0] * (tuning_length - 1)"}
      tuning-of-the-mode:
        holds: may_tune and len(tuningConfigOptional) == tuning_length and all(0 <= one <= m for one in tuningConfigOptional[1:])
        when: tuningConfigOptional != null
        says: only some modes are tuned, by as many numbers as the page lists, none of which its error table refuses
        witness: {tuningConfigOptional: "pick([[], [0], [1, 0, -1]])"}
    draw:
      tuningConfigOptional: "[pick([0, m // max(g, 1), m])] + [0] * (tuning_length - 1) if chance(0.5) and may_tune else null"
