# A product of two quantised operands. The operator lists its `combinations` of dtypes under `let`, each as
# [mode, x1, x2, x1Scale, x2Scale, bias, out]. K-C stands for K-T too, and with no x1Scale for static T-C and T-T.
format: 1
extends: aclnn
params:
  x1: {values: &codes {min: "-16 if x1.dtype == HIFLOAT8 else -inf", max: 16 if x1.dtype == HIFLOAT8 else inf,
                       finite: x1.dtype == HIFLOAT8}}
  x2: {values: *codes}
let:
  packed: "[UINT64, INT64]"
  halves: "[FLOAT16, BF16]"
  floats: "[FLOAT16, BF16, FLOAT]"
  nibbles: "[INT4, INT32]"
  # The shapes in codes. A word holds eight along the axis that is last in memory.
  shape1: "replaced(x1.shape, -1, x1.shape[-1] * 8) if x1.dtype == INT32 else x1.shape"
  word_axis: -2 if is_transposed(x2) else -1
  shape2: "replaced(x2.shape, word_axis, x2.shape[word_axis] * 8) if x2.dtype == INT32 else x2.shape"
  m: "shape1[-1 if transposeX1 else -2]"
  k: "shape1[-2 if transposeX1 else -1]"
  n: "shape2[-2 if transposeX2 else -1]"
  batch: "broadcast(x1.shape[:-2], x2.shape[:-2])"
  mode: >-
    'MX' if x2Scale.dtype == FLOAT8_E8M0 else 'T-CG' if x2.dtype == FLOAT4_E2M1
    else 'K-C' if x2Scale.rank < 2 else 'K-G' if x2.dtype in nibbles else 'G-B'
  mode_names: "['K-C', 'T-C'] if mode == 'K-C' else ['G-B', 'B-B'] if mode == 'G-B' else [mode]"
  modes: >-
    [row[0] for row in combinations if x2.dtype in row[2] and row[0] in mode_names and x1.dtype in row[1]
     and (null if x1Scale == null else x1Scale.dtype) in row[3] and x2Scale.dtype in row[4]
     and (null if bias == null else bias.dtype) in row[5] and out.dtype in row[6]]
  listed: len(modes) > 0
  is_shifted: x1.dtype == INT8 and x2.dtype == INT32
  is_mixed: x2.dtype == FLOAT4_E2M1 and x1.dtype != FLOAT4_E2M1
  plain_x1: x1.contiguous and not transposeX1
  has_pairs: mode == 'MX' and (mixed_scales_pair or not is_mixed)
  mixed_scales_pair: true
  scales_have_batches: true
  # Where a scale with an axis of 1 need not lie as its operand
  excuses_single_lines: mode != 'MX' or (x2.format == ND and x2.dtype != FLOAT4_E2M1)
  early: false
  row_bias: false
  group: "256 if mode == 'K-G' else 128 if mode == 'G-B' else 32"
  groups: ceil_div(k, 2 * group if has_pairs else group)
  pair: "[2] if has_pairs else []"
  batched_scales: scales_have_batches or not has_pairs
  row_blocks: "[1, 128] if 'B-B' in modes else [1]"
  column_block: 128 if mode == 'G-B' else 1
  x1_scale_shapes: >-
    [[m if name == 'K-C' else 1] for name in modes] if mode == 'K-C' else [[m, 1]] if mode == 'K-G'
    else [(x1.shape[:-2] if batched_scales else [])
          + ([groups, ceil_div(m, rows)] if transposeX1 else [ceil_div(m, rows), groups]) + pair
          for rows in row_blocks]
  x2_scale_shapes: >-
    ([[n]] if is_shifted else [[1], [n]]) if mode == 'K-C' else [[groups, n]] if mode == 'K-G'
    else [(x2.shape[:-2] if batched_scales else [])
          + ([ceil_div(n, column_block), groups] if transposeX2 else [groups, ceil_div(n, column_block)]) + pair]
  # groupSize has 16 bits for each of m, n and k. A part that is 0 is inferred, if the scales divide that axis.
  given_group: "[groupSize // 2**32 % 2**16, groupSize // 2**16 % 2**16, groupSize % 2**16]"
  group_choices: >-
    [[rows, column_block, group] for rows, shape in zip(row_blocks, x1_scale_shapes)
     if x1Scale == null or x1Scale.shape == shape or x1Scale.shape not in x1_scale_shapes]
  dividing: "[1, 1, 2 * group if has_pairs else group]"
  bias_is_inner: "[bias != null and (bias.dtype == INT32 or x2Scale.dtype in packed)]"
  arguments: >-
    [mode, x1, x2, x1Scale, x2Scale, yScale, x2Offset, yOffset, bias, transposeX1, transposeX2, out, bias_is_inner]
  # The axes that `independent` names
  m_axis: -1 if transposeX1 else -2
  n_axis: -2 if transposeX2 else -1
  m_axis_of_scale: 0 if mode in ['K-C', 'K-G'] else m_axis - len(pair)
  n_axis_of_scale: -1 if mode in ['K-C', 'K-G'] else n_axis - len(pair)
  n_axis_of_out: "-1 if shape2[n_axis] == x2.shape[n_axis] and word_axis == -1 or x2.dtype != INT32 else []"
  batch_axes_of_scale: range(-6 - len(pair), -2 - len(pair))
rules:
  dtypes-go-together: {holds: listed, says: the dtypes are those of a row in the tables for this product}
  x2Offset-in-its-modes:
    holds: >-
      x2Offset != null and x2Offset.dtype == FLOAT16 if mode == 'K-G' and not is_shifted
      else x2Offset == null or (out.dtype == INT8 and x2Offset.dtype == FLOAT)
    says: x2Offset is FLOAT16 for groups of INT4, may be FLOAT for an INT8 out, and is null otherwise
    witness: {x2Offset: "[n]", x2Offset.dtype: FLOAT}
  yScale-in-its-mode:
    holds: yScale != null and yScale.shape == [1, n] if mode == 'T-CG' else yScale == null
    says: yScale is (1, n) in T-CG, and null otherwise
    witness: {yScale: "[1, n + 1]", yScale.dtype: UINT64}
  yOffset-in-its-mode:
    holds: yOffset != null and yOffset.shape == [n] if is_shifted else yOffset == null
    says: yOffset is (n) for INT8 times INT4, and null otherwise
    witness: {yOffset: "[n + 1]"}

  # Shapes
  not-empty:
    holds: all(t == null or t.numel > 0 for t in [x1, x2, x1Scale, x2Scale, x2Offset, bias, out])
    says: no operand, scale, offset, bias or result is empty
  same-depth: {holds: "k == shape2[-1 if transposeX2 else -2]", says: x1 and x2 agree on k}
  batches-broadcast: {holds: "broadcasts(x1.shape[:-2], x2.shape[:-2])", says: the batches of x1 and x2 broadcast}
  x1Scale-shape:
    holds: x1Scale.shape in x1_scale_shapes
    when: x1Scale != null and listed
    says: x1Scale has the shape that the mode gives it
  x2Scale-shape: {holds: x2Scale.shape in x2_scale_shapes, when: listed, says: x2Scale has the shape that the mode gives it}
  x2Offset-shape:
    holds: x2Offset.shape in ([[groups, n]] if mode == 'K-G' else [[1], [n]])
    when: x2Offset != null
    says: x2Offset has one element, one for each column, or in K-G one for each scale
    witness: {rows: "[row[:6] + [[INT8]] for row in combinations if INT8 in row[6]]", x2Offset: "[n + 1]"}
  bias-shape:
    holds: >-
      bias.shape == [n] or (len(batch) == 1 and bias.shape == [batch[0], 1, n])
      or (bias.shape == [1, n] and (is_mixed or (row_bias and len(batch) == 0)))
    when: bias != null
    says: the bias has one element for each column, and for each matrix too if there is one batch axis
  mx-bias-shape:
    holds: (bias.rank == 2) == is_mixed
    when: bias != null and mode == 'MX'
    products: [950]
    says: in MX the bias is (1, n) for FLOAT8 times FLOAT4, and only then
    witness: {rows: "[row for row in combinations if row[0] == 'MX']", bias: "[n] if is_mixed else [1, n]"}
  nibbles-fill-bytes:
    holds: >-
      all(t.shape[-2 if is_transposed(t) else -1] % 2 == 0 for t in [x1, x2] if t.dtype in [INT4, FLOAT4_E2M1])
      and (k % 2 == 0 or not is_shifted)
    says: the inner axis of a 4-bit operand is even, and so is k for INT8 times INT4
  float4-depth:
    holds: k > 2
    when: x1.dtype == FLOAT4_E2M1
    products: [950]
    says: two FLOAT4 operands have a k above 2
    witness: {x1: "[2, 2]", x1.strides: "null", transposeX1: "false"}
  tiles-no-single-line:
    holds: min(k, n) > 1
    when: x2.format == FRACTAL_NZ
    says: neither k nor n of a FRACTAL_NZ x2 is 1

  # Groups
  group-size:
    holds: >-
      any(all(given == wanted or (given == 0 and size % max(wanted, unit) == 0)
              for given, wanted, size, unit in zip(given_group, choice, [m, n, k], dividing))
          for choice in group_choices)
    when: listed and mode != 'K-C'
    says: each part of groupSize is that of the mode, or is 0 and follows from the shapes
  group-size-unused: {holds: "given_group == [0, 0, 0]", when: listed and mode == 'K-C', says: groupSize is 0 with no groups}
  group-size-in-48-bits: {holds: 0 <= groupSize < 2**48, says: the top 16 bits of groupSize are 0}

  # Views
  x1-contiguous: {holds: x1.contiguous or is_transposed(x1), says: x1 is contiguous or transposed}
  x2-contiguous:
    holds: x2.contiguous or (is_transposed(x2) and (x2.format == ND or product == '950'))
    says: x2 is contiguous or transposed, and in FRACTAL_NZ only 950 allows the latter
  words-lie-plainly:
    holds: all(t.contiguous for t in [x1, x2] if t.dtype == INT32)
    products: [a3, a2]
    says: words of INT4 are no transposed view, whose shape the page does not give
    witness: {x2.dtype: INT32, x2: "[2, 4]", x2.strides: "[1, 2]", x1: "[3, 16]", x1.strides: "null",
              transposeX1: "false", transposeX2: "false"}
  scales-lie-as-operands:
    holds: >-
      all(s.contiguous if t.contiguous or s.rank < 2 + len(pair)
          else (s.contiguous and 1 in s.shape[:s.rank - len(pair)][-2:] and excuses_single_lines)
          or s.strides == [2 ** len(pair) * one for one in transposed_strides(s.shape[:s.rank - len(pair)])] + [1] * len(pair)
          for t, s in [[x1, x1Scale], [x2, x2Scale]] if s != null)
    when: mode != 'K-C'
    says: scales of groups are a transposed view if their operand is, and otherwise contiguous
    witness: {rows: "[row for row in combinations if row[0] != 'K-C']", x2Scale.strides: "range(7, 99, 7)[:2] + [1] * (dtype_of('x2Scale') == FLOAT8_E8M0)"}
draw:
  # What a witness may change about the sample
  rows: combinations
  ignores: "null"
dims:
  batch: prod(batch)
  m: m
  k: k
  n: n
data: quant_matmul.data(arguments)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  last-row-scale-from-neighbour: tail
  last-column-scale-from-neighbour: tail
  group-scales-swapped: specialised-path
  group-scales-restart: buffer-budget
  last-group-scale-from-neighbour: tail
  last-group-lost: tail
  scales-of-first-batch: specialised-path
  scales-in-bfloat16: precision
  inner-bias-after-scale: precision
  outer-bias-before-scale: precision
  bias-of-first-batch: specialised-path
  bias-in-every-tile: tail
  nibbles-unsigned: dispatch
  tile-sums-in-16-bits: integer-width
  integer-sums-in-float32: integer-width
  depth-tail-lost: tail
  codes-truncated: precision
  codes-wrap: special-values
  result-offset-unsigned: integer-width
