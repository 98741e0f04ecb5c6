format: 1
op: aclnnQuantGroupedMatmulDequant
extends: grouped_quantising
page: ops-transformer/gmm/quant_grouped_matmul_dequant/docs/aclnnQuantGroupedMatmulDequant.md
header: aclnn_quant_grouped_matmul_dequant.h
products: [310p]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16], rank: 2, strided: true}
  weight:
    in: tensor
    dtypes: [INT8]
    formats: [FRACTAL_NZ, ND]
    rank: [3, 5]
    strided: true
    storage: weight.shape if weight.format == FRACTAL_NZ and weight.rank == 5 else null
  weightScale: {in: tensor, dtypes: [FLOAT, INT64], rank: 2, strided: true}
  groupList: {in: tensor, dtypes: [INT64], rank: 1, strided: true}
  biasOptional: &reserved {in: tensor, optional: true, dtypes: [INT32]}  # with no dtypes on the page
  xScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16], rank: 1, strided: true}
  xOffsetOptional: *reserved
  smoothScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT16], rank: 1, strided: true}
  xQuantMode: {in: string, choices: [pertoken, pertensor]}
  transposeWeight: {in: bool}
  out: {out: tensor, dtypes: [FLOAT16], rank: 2}
rules:
  weight-a-stack: {holds: weight.rank == 3, when: weight.format == ND, says: an ND weight has three axes}
  view-of-tiles:
    holds: weight.rank == 5
    when: weight.format == FRACTAL_NZ
    says: the view of a FRACTAL_NZ weight has the five axes of its tiles
    witness: {in_tiles: "false", weight.format: FRACTAL_NZ}
  multiples-of-16:
    holds: weight.shape[1] % 16 == weight.shape[2] % 16 == 0
    when: weight.rank == 3
    says: n and k are multiples of 16
    witness: {in_tiles: "false", x: "[3, 24]"}
errors:
  161001: ["*-null"]
  161002:
    [x-dtype, weight-dtype, weightScale-dtype, groupList-dtype, xScaleOptional-dtype, smoothScaleOptional-dtype, out-dtype,
     multiples-of-16]
  561002:
    [x-rank, weightScale-rank, groupList-rank, xScaleOptional-rank, smoothScaleOptional-rank, out-rank, same-depth,
     other-shapes, out-shape, weight-rank, weight-a-stack]
draw:
  in_tiles: chance(0.4)
kernel: grouped_quantising.kernel(arguments, out)
oracle: grouped_quantising.products(arguments, out)
example:  # with fewer rows and columns, and generated data
  args:
    x: {shape: [8, 256], dtype: FLOAT16}
    weight: {shape: [4, 32, 256], dtype: INT8}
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
errata:
  example: It writes all four ends of its group list to the first entry.
earlier:
  "8.5": {page: null}
