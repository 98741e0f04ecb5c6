format: 1
op: aclnnGroupedMatmulSwigluQuant
extends: grouped_swiglu
page: ops-transformer/gmm/grouped_matmul_swiglu_quant/docs/aclnnGroupedMatmulSwigluQuant.md
header: aclnn_grouped_matmul_swiglu_quant.h
products: [a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [INT8], rank: 2, strided: true}
  weight:
    in: tensor
    dtypes: [INT8, INT4, INT32]
    formats: [ND, FRACTAL_NZ]
    rank: [3, 5]
    storage: tiled_shape(weight) if weight.rank == 3 else null
  bias: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true, values: {duplicates: false}}
  offset: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2}  # reserved
  weightScale: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, UINT64], rank: [2, 3], strided: true}
  xScale: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[m]"}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true, values: {duplicates: false}}
  # Rows past the group list keep their content.
  output: {inout: tensor, dtypes: [INT8], rank: 2, strided: true, shape: "[m, n // 2]"}
  outputScale: {inout: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[m]"}
  outputOffset: {out: tensor, optional: true, dtypes: [FLOAT], rank: 1}  # reserved
rules:
  weight-axes: {holds: weight.rank != 4, says: weight has three axes or five}
  weight-contiguous:
    holds: weight.contiguous or weight.format == ND
    says: a weight in tiles is no view
  int8-in-tiles:
    holds: weight.format == FRACTAL_NZ
    when: is_int8
    says: INT8 weights are in FRACTAL_NZ
    witness: {weights: "[INT8]", as_tiles: "false", weight.format: ND}
  view-of-tiles:
    holds: (weight.rank == 5) == (weight.format == FRACTAL_NZ)
    says: a weight in FRACTAL_NZ has the five axes of its tiles, and one in ND has three
    witness: {as_tiles: "false", is_plain: "false", weight.format: FRACTAL_NZ}
  whole-tiles:
    holds: k == depth and (n % 2 == 0 if weight.format == ND else k % 16 == 0 and n % width == 0)
    says: K and N fill their tiles; in ND, x and weight have one K, and N is even
  scales-of-the-mode:
    holds: is_int8 == (weightScale.dtype != UINT64)
    says: INT4 weights have packed scales, and INT8 weights floating ones
errors:
  161001: ["*-null"]
  161002:
    [x-rank, weight-rank, weight-axes, weightScale-rank, xScale-rank, groupList-rank, output-rank, outputScale-rank,
     x-format, weightScale-format, xScale-format, groupList-format, output-format, outputScale-format,
     tile-shape, same-depth, weightScale-shape, xScale-shape, output-shape, outputScale-shape, groupList-length,
     columns-fit, depth-fits, weight-format, int8-in-tiles]
compared: [outputOffset-reserved]
draw:
  is_plain: not as_tiles
  as_tiles: weights == [INT8] or chance(0.5)
  weights: "[pick([INT8, INT8, INT4, INT32])]"
  weight.format: FRACTAL_NZ if as_tiles else ND
  weightScale.dtype: pick([FLOAT, FLOAT16, BF16]) if weights == [INT8] else UINT64
sample: grouped_swiglu.sample(weights, as_tiles, is_plain)
kernel: grouped_kernel.swiglu(arguments, output, outputScale)
oracle: grouped_swiglu.quantised(arguments, output, outputScale)
errata:
  weight.strided: The column allows views, which a tensor in tiles cannot be.
  example: Its weights have 117 million elements, and its group list is all zeros, so nothing has content.
