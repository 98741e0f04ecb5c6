format: 1
op: aclnnGroupedMatmulSwigluQuantWeightNZ
extends: aclnn
page: ops-transformer/gmm/grouped_matmul_swiglu_quant/docs/aclnnGroupedMatmulSwigluQuantWeightNZ.md
header: aclnn_grouped_matmul_swiglu_quant_weight_nz.h
products: [a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [INT8], rank: 2, strided: true}
  weight:
    in: tensor
    dtypes: [INT8, INT4, INT32]
    formats: [FRACTAL_NZ]
    rank: [3, 5]
    storage: tiled_shape(weight) if weight.rank == 3 else null
  bias: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true}
  offset: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  weightScale:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, UINT64, INT64], unclear: {a3 a2: [UINT64, INT64]}, rank: [2, 3], strided: true}
  xScale: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[m]"}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true, values: {duplicates: false}}
  # Rows past the group list keep their content.
  output: {inout: tensor, dtypes: [INT8], rank: 2, strided: true, shape: "[m, n // 2]"}
  outputScale: {inout: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[m]"}
  outputOffset: {out: tensor, optional: true, dtypes: [FLOAT]}  # reserved
let:
  is_int8: weight.dtype == INT8
  each: 8 if weight.dtype == INT32 else 1
  width: 32 if is_int8 else 64
  g: weight.shape[0]
  m: x.shape[0]
  k: x.shape[1]
  n: weight.shape[-1] * each * (weight.shape[1] if weight.rank == 5 else 1)
  depth: weight.shape[2] * weight.shape[3] if weight.rank == 5 else weight.shape[1]
  arguments: "[x, weight, bias, weightScale, xScale, groupList]"
rules:
  weight-axes: {holds: weight.rank != 4, says: "weight has the five axes of its tiles, or is a view (E, K, N) of them"}
  view-of-tiles:
    holds: weight.rank != 3
    says: the view of weight has the five axes of its tiles; torch_npu passes (E, K, N)
    witness: {as_tiles: "false"}
  tiles-in-storage:
    holds: weight.rank != 3 or weight.format == FRACTAL_NZ
    says: a view (E, K, N) has the format of its tiles
    witness: {as_tiles: "false", weight.format: ND}
  tile-shape:
    holds: weight.shape[3:] == [16, width // each]
    when: weight.rank == 5
    says: a tile has 16 rows of 32 bytes
  same-depth: {holds: "ceil_div(k, 16) == ceil_div(depth, 16)", says: x and weight agree on the tiles along K}
  whole-tiles:
    holds: k == depth and k % 16 == 0 and n % width == 0
    says: K and N fill their tiles
  not-empty: {holds: "min(g, k, n) > 0", says: "E, K and N are not 0"}
  weightScale-shape:
    holds: weightScale.shape[0] == g and n - width < weightScale.shape[-1] <= n
    says: weightScale has a row for each expert, and as many columns as the tiles hold
  weightScale-groups:
    holds: weightScale.shape[-1] == n and (weightScale.rank == 2 or (not is_int8 and k % max(weightScale.shape[1], 1) == 0 and weightScale.numel > 0))
    says: weightScale fills the tiles, and only INT4 has groups, which divide K
  packed-scales-for-int4:
    holds: not is_int8 or weightScale.dtype not in [UINT64, INT64]
    says: no caller packs the scales of INT8 weights
  weightScale-unclear: {witness: {weights: "[INT4, INT32]", weightScale.dtype: "pick([UINT64, INT64])"}}
  bias-of-int4:
    holds: bias == null if is_int8 else bias != null and bias.shape == [g, n]
    says: bias is (E, N) for INT4 weights, and null for INT8
  groupList-length: {holds: "groupList.shape[0] <= g", says: the group list has no more entries than there are experts}
  groupList-of-all: {holds: "groupList.shape[0] >= g", says: the group list has an entry for each expert}
  columns-fit:
    holds: n <= 10240
    says: N is at most 10,240
    witness: {weights: "[INT8]", x: "[2, 16]", weight: "[1, 321, 1, 16, 32]", weightScale: "[1, 10272]"}
  depth-fits:
    holds: k < (65536 if is_int8 else 20000)
    says: K is below 65,536, and for INT4 below 20,000
    witness:
      {long: "pick([4096, 1250])", weights: "[INT8 if long > 2000 else INT4]", x: "[1, 16 * long]",
       weight: "[1, 1, long, 16, 32 if long > 2000 else 64]", weightScale: "[1, n]", bias: "null if is_int8 else [1, n]"}
  offset-reserved: {holds: offset == null, says: offset is null, witness: {offset: "[g, n]"}}
  outputOffset-reserved:
    holds: outputOffset == null
    says: outputOffset is null; torch_npu passes a tensor with no axes
    witness: {outputOffset: "[]"}
errors:
  161001: ["*-null"]
  161002:
    [x-rank, weight-rank, weight-axes, weightScale-rank, xScale-rank, groupList-rank, output-rank, outputScale-rank,
     x-format, weightScale-format, xScale-format, groupList-format, output-format, outputScale-format,
     tile-shape, same-depth, weightScale-shape, xScale-shape, output-shape, outputScale-shape, groupList-length,
     columns-fit, depth-fits]
compared: [view-of-tiles, weight-format, weightScale-unclear, outputOffset-reserved]
untestable:
  "o*ffset-[dfc]*": no valid call has the parameter
  "o*ffset-rank-m*": no valid call has the parameter
draw:
  # What a witness may change about the sample
  weights: "[INT8, INT8, INT4, INT32]"
  as_tiles: "true"
  groupList: "[g]"
  offset: "null"
  outputOffset: "null"
sample: grouped_swiglu.sample(weights, as_tiles)
data: grouped_swiglu.data(arguments)
dims: {m: m, k: k, n: n}  # many experts would leave no room for a model's matrices
kernel: grouped_kernel.swiglu(arguments, output, outputScale)
faults:
  rows-past-list-cleared: tail
  last-tile-written-whole: tail
  empty-group-keeps-expert: degenerate-shape
  boundary-one-late: tail
  boundary-rounded-to-tile: tail
  last-group-unwritten: tail
  groups-past-the-buffer-lost: buffer-budget
  scale-of-previous-expert: specialised-path
  bias-of-previous-expert: specialised-path
  token-scales-restart-in-group: tail
  column-scales-restart: tail
  group-scales-swapped: specialised-path
  depth-tail-lost: tail
  nibbles-unsigned: dispatch
  nibbles-swapped-in-words: dispatch
  shift-correction-lost: specialised-path
  halves-swapped: dispatch
  halves-interleaved: dispatch
  product-in-bfloat16: precision
  maximum-without-abs: special-values
  scale-for-one-more-code: precision
  codes-truncated: precision
allows:
  crash-on-one-element column-path: {says: K and N fill their tiles}
oracle: grouped_swiglu.quantised(arguments, output, outputScale)
errata:
  weight.rank: Five axes are those of the storage. A view of three is open, and judged if accepted.
  weight.strided: The column allows views, which a tensor in tiles cannot be.
  weightScale.dtypes: vllm-ascend passes packed scales beside INT4, which the page leaves out.
  weight: Its format is in the error table, but the page says that it is ignored.
  example: Its weights have 117 million elements, and its group list is all zeros, so nothing has content.
earlier:
  "9.0":
    left_out:
      int4:
        when: weight.dtype in [INT4, INT32]
        says: INT4 weights, whose formula needs the bias that the table reserves
    draw: {weights: "[INT8]"}
    rules: {weightScale-unclear: null, bias-of-int4: {witness: {bias: "[g, n]"}}}
    untestable:
      bias-[dfcr]*: no valid call has a bias
  "8.5":
    params:
      bias: {has: {a3 a2: [INT32]}, lacks: {a3 a2: [FLOAT]}}
      offset: {rank: 2}
      weightScale: {rank: 2}
      outputOffset: {rank: 1}
