format: 1
op: aclnnGroupedMatmulSwigluQuantWeightNZ
extends: grouped_swiglu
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
  whole-tiles:
    holds: k == depth and k % 16 == 0 and n % width == 0
    says: K and N fill their tiles
  packed-scales-for-int4:
    holds: not is_int8 or weightScale.dtype not in [UINT64, INT64]
    says: no caller packs the scales of INT8 weights
  weightScale-unclear: {witness: {weights: "[INT4, INT32]", weightScale.dtype: "pick([UINT64, INT64])"}}
errors:
  161001: ["*-null"]
  161002:
    [x-rank, weight-rank, weight-axes, weightScale-rank, xScale-rank, groupList-rank, output-rank, outputScale-rank,
     x-format, weightScale-format, xScale-format, groupList-format, output-format, outputScale-format,
     tile-shape, same-depth, weightScale-shape, xScale-shape, output-shape, outputScale-shape, groupList-length,
     columns-fit, depth-fits]
compared: [view-of-tiles, weight-format, weightScale-unclear, outputOffset-reserved]
kernel: grouped_kernel.swiglu(arguments, output, outputScale)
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
