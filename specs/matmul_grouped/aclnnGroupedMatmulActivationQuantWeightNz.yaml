format: 1
op: aclnnGroupedMatmulActivationQuantWeightNz
extends: aclnn
page: ops-transformer/gmm/grouped_matmul_activation_quant/docs/aclnnGroupedMatmulActivationQuantWeightNz.md
header: aclnn_grouped_matmul_activation_quant_weight_nz.h
products: [950]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], rank: 2, strided: true}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true, values: {duplicates: false}}
  weight:
    {in: tensor_list, dtypes: [FLOAT8_E4M3FN], formats: [FRACTAL_NZ], rank: 3, length: [1, 1], storage: tiled_shape(weight)}
  weightScale: {in: tensor_list, dtypes: [FLOAT8_E8M0], rank: 4, length: [1, 1], strided: true}
  bias: {in: tensor_list, optional: true, dtypes: [FLOAT]}  # with no dtypes on the page
  xScaleOptional: {in: tensor, dtypes: [FLOAT8_E8M0], rank: 3, strided: true, shape: "[m, blocks, 2]"}
  activationType: {in: string, choices: [gelu_tanh]}
  groupListType: {in: int64, choices: [0, 1]}
  tuningConfig: {in: int_array, optional: true}
  quantMode: {in: string, optional: true, choices: [mx, ""]}
  roundMode: {in: string, optional: true, choices: [rint, ""]}
  scaleAlg: {in: int64, choices: [0, 1]}
  dstTypeMax: {in: float}
  # Rows past the group list keep their content.
  y: {inout: tensor, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], rank: 2, shape: "[m, n]"}
  yScale: {inout: tensor, dtypes: [FLOAT8_E8M0], rank: 3, shape: "[m, ceil_div(n, 64), 2]"}
let:
  w0: weight[0]
  s0: weightScale[0]
  g: w0.shape[0]
  m: x.shape[0]
  k: x.shape[1]
  # The page prints a transposed weight's scales with the shape that they have in memory.
  as_in_memory: w0.shape[1] != k and w0.shape[2] == k
  n: w0.shape[1 if as_in_memory else 2]
  blocks: ceil_div(k, 64)
  is_empty: 0 in [m, n]
  eights: "[FLOAT8_E4M3FN, FLOAT8_E5M2]"
  table: "[['MX', eights, [FLOAT8_E4M3FN], [FLOAT8_E8M0], [FLOAT8_E8M0], eights, [FLOAT8_E8M0]]]"
  arguments: "['MX', x, weight, weightScale, xScaleOptional, groupList, groupListType, y, yScale, false, scaleAlg]"
rules:
  same-depth: {holds: "k in w0.shape[1:]", says: x and weight agree on K}
  weightScale-shape:
    holds: s0.shape in [[g, blocks, n, 2], [g, n, blocks, 2]]
    says: weightScale has a pair for each expert, column and 64 places along K
  transposed-by-strides:
    holds: not as_in_memory and s0.shape[1] == blocks
    says: a transposed weight and its scales are views with K before N, since no argument says that they are transposed
    witness: {swaps: "false", sizes: "[2, 4, 64, 128]", weight: "[[2, 128, 64]]", weightScale: "[[2, 128, 1, 2]]"}
  weight-contiguous: {holds: all(w.contiguous or is_transposed(w) for w in weight), says: weight is contiguous or transposed}
  scales-lie-as-weights:
    holds: >-
      is_empty
      or (s0.strides == [2 * one for one in transposed_strides(s0.shape[:-1])] + [1]) == is_transposed(w0)
    says: weightScale is a transposed view if weight is, and otherwise not
    witness: {swaps: "true", sizes: "[2, 4, 128, 64]", weightScale.strides: "null"}
  x-not-transposed:
    {holds: not is_transposed(x), says: x is not transposed, witness: {sizes: "[2, 4, 64, 64]", x.strides: "[1, 4]"}}
  some-depth: {holds: k > 0 or is_empty, says: K is 0 only beside an M or N of 0, witness: {sizes: "[2, 4, 0, 64]"}}
  whole-blocks: {holds: n % 64 == 0, says: N is a multiple of 64, witness: {sizes: "[2, 4, 64, 96]"}}
  group-count:
    holds: (0 if is_empty else 1) <= groupList.shape[0] <= 1024
    says: the group list has at most 1,024 entries, and none only if y is empty
    witness: {sizes: "[1025, 4, 2, 64]"}
  groupList-of-all:
    holds: groupList.shape[0] == g or (is_empty and groupList.numel == 0)
    says: the group list has an entry for each expert
  no-bias:
    holds: len(bias) == 0 or member_shapes(bias) == [[0]]
    when: bias != null
    says: bias is null, has no members, or has one of the shape (0)
    witness: {bias: "[[g, n]]"}
  largest-code: {holds: dstTypeMax == 0, says: dstTypeMax is 0, witness: {dstTypeMax: "pick([6.0, 12.0, 448.0])"}}
  tuning-reserved: {holds: tuningConfig == null, says: tuningConfig is null, witness: {tuningConfig: "[1]"}}
errors:
  161001: ["*-null"]
  161002:
    [x-dtype, groupList-dtype, weight-dtype, weightScale-dtype, xScaleOptional-dtype, y-dtype, yScale-dtype, x-format,
     groupList-format, weight-format, weightScale-format, xScaleOptional-format, y-format, yScale-format, x-rank,
     groupList-rank, weight-rank, weightScale-rank, xScaleOptional-rank, y-rank, yScale-rank, "*-shape", same-depth,
     "*-choice", largest-code, no-bias]
compared: [tuning-reserved]
draw:
  # What a witness may change about the sample
  sizes: "null"
  swaps: chance(0.4)
  bias: pick([null, null, [], [[0]]])
  tuningConfig: "null"
  dstTypeMax: "0.0"
sample: grouped_fused_sample.requantised(table, lead.dtype, ['view'], [], [64, 64], false, swaps, sizes, is_gated=false)
data: grouped_requantised.data(arguments, 'xScaleOptional')
dims: {m: m, k: k, n: n}  # many experts would leave no room for a model's matrices
kernel: grouped_requantised.kernel(arguments)
oracle: grouped_requantised.quantised(arguments)
faults:
  rows-past-list-cleared: tail
  last-tile-written-whole: tail
  empty-group-keeps-expert: degenerate-shape
  boundary-one-late: tail
  last-group-unwritten: tail
  counts-read-as-cumulative: dispatch
  scale-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  group-scales-swapped: specialised-path
  depth-tail-lost: tail
  weight-transposition-ignored: non-contiguous
  gelu-forms-swapped: dispatch
  codes-truncated: precision
  codes-not-saturated: special-values
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  mx-algorithm-ignored: dispatch
example:  # with generated data in place of the constants, whose products are below every scale
  args:
    x: {shape: [4, 64], dtype: FLOAT8_E4M3FN}
    groupList: {shape: [2], dtype: INT64, data: [2, 2]}
    weight: [{shape: [2, 64, 128], dtype: FLOAT8_E4M3FN, format: FRACTAL_NZ}]
    weightScale: [{shape: [2, 1, 128, 2], dtype: FLOAT8_E8M0}]
    bias: null
    xScaleOptional: {shape: [4, 1, 2], dtype: FLOAT8_E8M0}
    activationType: gelu_tanh
    groupListType: 1
    tuningConfig: null
    quantMode: mx
    roundMode: rint
    scaleAlg: 0
    dstTypeMax: 0
    y: {shape: [4, 128], dtype: FLOAT8_E4M3FN}
    yScale: {shape: [4, 2, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  scaleAlg: With 1, the formula has one scale for 64 elements, and the constraints one for 32. Either passes.
earlier:
  "9.1": {page: null}
