format: 1
op: aclnnQuantGroupedMatmulDequantWeightNZ
extends: grouped_quantising
page: ops-transformer/gmm/quant_grouped_matmul_dequant/docs/aclnnQuantGroupedMatmulDequantWeightNZ.md
header: aclnn_quant_grouped_matmul_dequant_weight_nz.h
products: [310p]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16], rank: 2, strided: true}
  weight: {in: tensor, dtypes: [INT8], formats: [FRACTAL_NZ], rank: 5}
  weightScale: {in: tensor, dtypes: [FLOAT, INT64], rank: 2, strided: true}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true}
  biasOptional: &reserved {in: tensor, optional: true, dtypes: [INT32]}  # with no dtypes on the page
  xScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16], rank: 1, strided: true}
  xOffsetOptional: *reserved
  smoothScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT16], rank: 1, strided: true}
  xQuantMode: {in: string, choices: [pertoken, pertensor]}
  transposeWeight: {in: bool}
  out: {out: tensor, dtypes: [FLOAT16], rank: 2}
errors:
  161001: ["*-null"]
  161002:
    [x-dtype, weight-dtype, weightScale-dtype, groupList-dtype, xScaleOptional-dtype, smoothScaleOptional-dtype, out-dtype,
     weight-rank]
  561002:
    [x-rank, weightScale-rank, groupList-rank, xScaleOptional-rank, smoothScaleOptional-rank, out-rank, same-depth,
     other-shapes, out-shape]
draw:
  in_tiles: "true"
kernel: grouped_quantising.kernel(arguments, out)
oracle: grouped_quantising.products(arguments, out)
example:  # with fewer rows and columns, and generated data
  args:
    x: {shape: [8, 256], dtype: FLOAT16}
    weight: {shape: [4, 8, 2, 16, 32], format: FRACTAL_NZ, dtype: INT8}
    weightScale: {shape: [4, 32], dtype: FLOAT}
    groupList: {shape: [4], dtype: INT64, data: [1, 4, 5, 8]}
    biasOptional: null
    xScaleOptional: {shape: [8], dtype: FLOAT}
    xOffsetOptional: null
    smoothScaleOptional: {shape: [256], dtype: FLOAT16}
    xQuantMode: pertoken
    transposeWeight: true
    out: {shape: [8, 32], dtype: FLOAT16}
  result: {}
earlier:
  "9.0": {page: null}
