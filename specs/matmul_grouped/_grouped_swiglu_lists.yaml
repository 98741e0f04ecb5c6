# A grouped product with lists of weights, then SwiGLU, then codes and their scales. The operator lists what goes
# together on 950 in `rows_950`, as rows of [mode, x, weight, weightScale, xScale, output, outputScale].
format: 1
extends: aclnn
params:
  weightAssistMatrix: {values: {duplicates: false}}
  groupList: {values: {duplicates: false}}
let:
  is_950: product == '950'
  nibbles: "[INT4, INT32]"
  fours: "[FLOAT4_E2M1, FLOAT4_E1M2]"
  e8: "[FLOAT8_E8M0]"
  table: >-
    rows_950 if is_950 else
    [['A8W8', [INT8], [INT8], [FLOAT, FLOAT16, BF16], [FLOAT], [INT8], [FLOAT]],
     ['A8W4', [INT8], nibbles, [UINT64], [FLOAT], [INT8], [FLOAT]],
     ['A4W4', nibbles, nibbles, [UINT64], [FLOAT], [INT8], [FLOAT]]]
  grouped_modes: "['A8W4', 'A4W4']"

  w0: weight[0]
  s0: weightScale[0]
  kinds: "[one.dtype for one in [x, w0, s0, xScale, output, outputScale]]"
  modes: "[row[0] for row in table if all(kind in cell for kind, cell in zip(kinds, row[1:]))]"
  is_known: len(modes) > 0
  mode: modes[0] if is_known else null
  is_mx: mode in ['MX', 'MxA8W4']
  by_expert: w0.rank in [2, 4]
  in_tiles: w0.rank > 3
  front: "[] if by_expert else [g]"
  each: 8 if w0.dtype == INT32 else 1
  g: len(weight) if by_expert else w0.shape[0]
  m: x.shape[0]
  k: x.shape[1] * (8 if x.dtype == INT32 else 1)
  # The page prints a transposed weight with the shape that it has in memory.
  as_in_memory: is_950 and not in_tiles and w0.shape[-2] != k and w0.shape[-1] == k
  depth: w0.shape[-3] * w0.shape[-2] if in_tiles else k if as_in_memory else w0.shape[-2]
  n: w0.shape[-2] if as_in_memory else w0.shape[-1] * each * (w0.shape[-4] if in_tiles else 1)
  is_plain_view: is_known and not (is_950 and in_tiles)
  blocks: ceil_div(k, 64)
  in_groups: mode in ['A8W4', 'A4W4'] and s0.rank == len(front) + 2
  scale_shape: >-
    front + (([n, blocks, 2] if as_in_memory else [blocks, n, 2]) if is_mx else [s0.shape[-2], n] if in_groups else [n])
  held_in: FLOAT16 if dequantDtype == 1 else BF16 if dequantDtype == 27 else null
  arguments: >-
    [mode, x, weight, weightScale, xScale, groupList, groupListType, output, outputScale, true, 0,
     weightAssistMatrix or null, smoothScale, held_in]
rules:
  dtypes-in-a-table: {holds: is_known, says: "the dtypes are those of a row of the page's tables"}
  some-members: {holds: len(weight) > 0 and len(weightScale) > 0, says: weight and weightScale have members}
  same-count: {holds: len(weight) == len(weightScale), says: there is a scale for each weight}
  members-alike:
    holds: same(member_shapes(weight)) and (by_expert or len(weight) == 1)
    says: several weights have one shape, with no axis of experts
    witness: {listed: "false", weight: "[[2, 16, 64]] * 2", weight.strides: "null"}
  members-of-one-kind:
    holds: all(same(member_dtypes(one)) for one in [weight, weightScale]) and same([is_transposed(w) for w in weight])
    says: the members of a list have one dtype, and all or none are transposed
    witness: {weight: "[[16, 64]] * 2", weight.strides: "[[64, 1], [1, 16]]"}
  tile-shape:
    holds: w0.shape[-2:] == [16, (32 if w0.dtype == INT8 else 64) // each]
    when: is_plain_view and in_tiles
    products: [a3, a2]
    says: a tile has 16 rows of 32 bytes
  same-depth:
    holds: ceil_div(k, 16) == ceil_div(depth, 16) if in_tiles else k == depth
    when: is_plain_view
    says: x and weight agree on K, or on the tiles along it
  weightScale-shape:
    holds: all(s.shape == scale_shape for s in weightScale)
    when: is_plain_view
    says: weightScale has the shape of the mode
  xScale-shape:
    holds: xScale.shape == ([m, blocks, 2] if is_mx else [m])
    when: is_known
    says: xScale has a scale for each row, or for each of its blocks
  output-shape: {holds: "output.shape == [m, n // 2]", when: is_plain_view, says: "output is (M, N / 2)"}
  outputScale-shape:
    holds: outputScale.shape == ([m, ceil_div(n // 2, 64), 2] if is_mx else [m])
    when: is_plain_view
    says: outputScale has a scale for each row, or for each of its blocks
  groupList-length: {holds: "groupList.shape[0] <= g", says: the group list has no more entries than there are experts}
  groupList-of-all: {holds: "groupList.shape[0] >= g", says: the group list has an entry for each expert}
  x-not-empty:
    holds: x.numel > 0 or (is_950 and 0 in [m, n])
    says: x is not empty, but for an M of 0 on 950
  weight-not-empty:
    holds: w0.numel > 0 or (is_950 and min(g, k) > 0)
    says: weight is not empty, but for an N of 0 on 950
  even-columns:
    holds: n % 2 == 0
    when: is_plain_view
    says: N is even
    witness: {layouts: "['plain']", sizes: "[2, 4, 64, 7]"}
  weight-contiguous:
    holds: all(is_950 if is_transposed(w) else w.contiguous or w.format == ND for w in weight)
    says: a weight in tiles is no view, and only 950 takes a transposed one
  bias-reserved: {holds: bias == null, says: bias is null, witness: {bias: "[g, n]"}}
  assist-of-the-mode:
    holds: mode == 'A8W4'
    when: is_known and weightAssistMatrix != null and len(weightAssistMatrix) > 0
    says: only INT8 times INT4 has a weightAssistMatrix
    witness: {weightAssistMatrix: "[[g, n]]"}
  assist-given:
    holds: (mode == 'A8W4') == (weightAssistMatrix != null) and weightAssistMatrix != []
    when: is_known
    says: INT8 times INT4 has a weightAssistMatrix, and other modes pass null
  assist-shape:
    holds: member_shapes(weightAssistMatrix) == [front + [n]] * len(weight)
    when: mode == 'A8W4' and weightAssistMatrix != null and len(weightAssistMatrix) > 0
    products: [a3, a2]
    says: weightAssistMatrix has N columns for each expert
  smoothing-of-the-mode:
    holds: mode == 'A4W4' and smoothScale.shape in [[g], [g, n // 2]]
    when: is_known and smoothScale != null
    says: only INT4 times INT4 is smoothed, by (E) or (E, N / 2)
    witness: {smoothScale: "[g, n // 2 + 1]"}
  dequantMode-of-the-mode:
    holds: dequantMode in ([2] if is_mx else [0, 1] if mode in grouped_modes else [0])
    when: is_known
    says: dequantMode is 2 for MX, 0 or 1 for INT4 weights, and else 0
  tuning-of-the-mode:
    holds: mode == 'A4W4' and w0.format != ND and len(tuningConfigOptional) == 1 and 0 <= tuningConfigOptional[0] <= m
    when: is_known and tuningConfigOptional != null
    says: only INT4 times INT4 in tiles is tuned, by the tokens that an expert expects
    witness: {tuningConfigOptional: "pick([[], [1]])"}

  # A2 and A3
  columns-fit:
    holds: n <= 10240
    when: is_known
    products: [a3, a2]
    says: N is at most 10,240
    witness: {rows: "table[:1]", sizes: "[2, 2, 16, 10272]"}
  depth-fits:
    holds: k < (65536 if mode == 'A8W8' else 20000)
    when: is_known
    products: [a3, a2]
    says: K is below 65,536, and for INT4 weights below 20,000
    witness: {rows: "[pick(table)]", grouped_modes: "[]", sizes: "[1, 1, 65536 if rows == table[:1] else 20000, 64]"}
  whole-tiles:
    holds: >-
      k == depth and (k % 2 == 0 or mode == 'A8W8') and (in_tiles or w0.format == ND or (k % 16 == 0 and n % 64 == 0))
    when: is_known
    products: [a3, a2]
    says: K and N fill their tiles, and K is even beside INT4
    witness: {rows: "table[:1]", sizes: "[2, 4, 32, 64]", x: "[4, 30]"}
  view-of-tiles:
    holds: in_tiles == (w0.format != ND)
    products: [a3, a2]
    says: a weight in FRACTAL_NZ has the axes of its tiles; torch_npu passes (E, K, N)
    witness: {layouts: "['view']", sizes: "[2, 20, 256, 64]"}
  whole-groups:
    holds: s0.shape[-2] > 0 and k % s0.shape[-2] == 0
    when: in_groups
    products: [a3, a2]
    says: the groups of scales divide K
    witness: {rows: "table[1:2]", listed: "false", sizes: "[2, 4, 256, 64]", weightScale: "[[2, 3, 64]]"}
  scales-as-told:
    holds: in_groups == (dequantMode == 1)
    when: is_known
    products: [a3, a2]
    says: dequantMode is 1 if the scales have groups along K
  words-lie-plainly:
    holds: not is_transposed(x) and x.shape != [1, 1]
    when: x.dtype == INT32
    products: [a3, a2]
    says: words of INT4 in x cannot pass for a transposed view, in which the page does not say what axis they pack
    witness: {rows: "table[2:]", sizes: "[2, 4, 256, 64]", x: "[4, 32]", x.dtype: INT32, x.strides: "[1, 4]"}
  lone-expert-stacked:
    holds: not by_expert or len(weight) > 1
    products: [a3, a2]
    says: a single weight has an axis of experts
    witness: {listed: "true", sizes: "[1, 4, 256, 64]"}
  dequantDtype-unused: {holds: dequantDtype == 28, products: [a3, a2], says: dequantDtype is 28 as in the example}
  quantMode-unused: {holds: quantMode == 0, products: [a3, a2], says: quantMode is 0 as in the example}

  # 950
  modes-on-950:
    holds: quantMode == dequantMode and dequantDtype in ([0] if is_mx else [0, 1, 27])
    when: is_known
    products: [950]
    says: quantMode is dequantMode, and dequantDtype is 0, or for scales by row 0, 1 or 27
  groups-fit:
    holds: groupList.shape[0] <= 1024
    products: [950]
    says: there are at most 1,024 groups
    witness: {listed: "false", sizes: "[1025, 4, 32, 128]"}
  columns-aligned:
    holds: n % column_steps[2 if x.dtype in fours else 1] == 0
    when: is_plain_view and is_mx
    products: [950]
    says: in MX, N is a multiple of what the page asks for the width of x
    witness: {rows: "[row for row in table if row[0] == 'MX' and row[1][0] in fours]", sizes: "[2, 4, 64, 66]"}
  depth-of-nibbles:
    holds: k % 2 == 0 and k != 2
    when: is_known and x.dtype in fours
    products: [950]
    says: in MXFP4 K is even, and not 2
    witness: {rows: "[row for row in table if row[1][0] in fours]", sizes: "[2, 4, pick([2, 7]), 128]"}
  transposed-by-strides:
    holds: not as_in_memory
    products: [950]
    says: a transposed weight is a view (E, K, N), since no argument says that it is transposed
    witness: {listed: "false", swaps: "false", rows: "table[:1]", sizes: "[2, 4, 64, 128]", weight: "[[2, 128, 64]]",
              weightScale: "[[2, 128, 1, 2]]"}
  scales-lie-as-weights:
    holds: >-
      all(s.numel == 0 or (s.shape[-3:-1] == [1, 1] and s.contiguous)
          or (s.strides == [2 * one for one in transposed_strides(s.shape[:-1])] + [1]) == is_transposed(w0)
          for s in weightScale)
    when: is_mx
    products: [950]
    says: MX scales are a transposed view if their weight is, and otherwise not
    witness: {listed: "false", swaps: "true", rows: "table[:1]", sizes: "[2, 4, 128, 128]", weightScale.strides: "null"}
untestable:
  bias-[dfc]*: no valid call has a bias
  bias-rank-m*: no valid call has a bias
draw:
  # What a witness may change about the sample
  rows: table
  sizes: "null"
  layouts: usual_layouts
  listed: may_list and chance(0.35)
  swaps: is_950 and chance(0.4)
  bias: "null"
  tuningConfigOptional: "maybe([pick([1, m // max(g, 1), m])]) if mode == 'A4W4' and in_tiles else null"
sample: >-
  grouped_fused_sample.requantised(
    rows, lead.dtype, layouts, grouped_modes, column_steps if is_950 else [], listed, swaps, sizes)
data: grouped_requantised.data(arguments)
dims: {m: m, k: k, n: n}  # many experts would leave no room for a model's matrices
left_out:
  transposed-nibbles:
    when: x.dtype in nibbles and in_tiles and (is_transposed(w0) or w0.shape[-1] == 16)
    products: [a3, a2]
    says: INT4 tiles that are transposed, whose descriptor the page does not give
faults:
  rows-past-list-cleared: tail
  last-tile-written-whole: tail
  empty-group-keeps-expert: degenerate-shape
  boundary-one-late: tail
  boundary-rounded-to-tile: tail
  last-group-unwritten: tail
  counts-read-as-cumulative: dispatch
  scale-of-previous-expert: specialised-path
  bias-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  column-scales-restart: tail
  group-scales-swapped: specialised-path
  depth-tail-lost: tail
  weight-transposition-ignored: non-contiguous
  nibbles-unsigned: dispatch
  nibbles-swapped-in-words: dispatch
  shift-correction-lost: specialised-path
  smoothing-ignored: specialised-path
  halves-swapped: dispatch
  halves-interleaved: dispatch
  product-in-bfloat16: precision
  maximum-without-abs: special-values
  codes-truncated: precision
  mx-exponent-one-high: precision
allows:
  nibbles-* shift-correction-lost bias-of-previous-expert smoothing-ignored: {says: 950 has no INT4, products: [950]}
  mx-* weight-transposition-ignored: {says: only 950 has MX and transposed weights, products: [a3, a2]}
