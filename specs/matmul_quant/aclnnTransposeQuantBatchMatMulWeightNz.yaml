format: 1
op: aclnnTransposeQuantBatchMatMulWeightNz
extends: transposed_quant
page: ops-nn/matmul/transpose_quant_batch_mat_mul/docs/aclnnTransposeQuantBatchMatMulWeightNz.md
header: aclnn_transpose_quant_batch_mat_mul.h
products: [950]
params:
  x1: {in: tensor, dtypes: [FLOAT8_E4M3FN], rank: 3, strided: true}
  x2:
    in: tensor
    dtypes: [FLOAT8_E4M3FN]
    formats: [FRACTAL_NZ]
    unclear: {"950": [FRACTAL_NZ_C0_32]}
    rank: 3
    storage: tiled_shape(x2)
    made_by:
      - calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
  bias: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  x1Scale: {in: tensor, dtypes: [FLOAT8_E8M0], rank: 4, strided: true}
  x2Scale: {in: tensor, like: x1Scale}
  dtype: {in: int32, choices: [1, 27]}
  groupSize: {in: int64}
  permX1: {in: int_array, length: 3}
  permX2: {in: int_array, length: 3}
  permY: {in: int_array, length: 3}
  batchSplitFactor: {in: int32, choices: [1]}
  out: {out: tensor, dtypes: [BF16, FLOAT16], rank: 3, strided: true, shape: "[m, batch, n]"}
errors:
  161001: ["*-null"]
  161002:
    [x1-dtype, x2-dtype, x1Scale-dtype, x2Scale-dtype, out-dtype, same-depth, same-batch, mx-depth, x1Scale-shape,
     x2Scale-shape, out-shape, x1-rank, x2-rank, x1Scale-rank, x2Scale-rank, out-rank, "perm*-length",
     batchSplitFactor-choice, orders, x2-format]
sample: transposed_matmul.quantised_sample(lead.dtype, ['MX'])
independent:
  - {x1: 0, x1Scale: 0, out: 0}
  - {x1: 1, x2: 0, x1Scale: "1 if is_mx else []", x2Scale: "0 if is_mx else []", out: 1}
  - {x2: n_axis, x2Scale: n_axis if is_mx else 0, out: 2}
kernel: quant_matmul_kernel.transposed_quantised(x1, x2, x1Scale, x2Scale, permX2)
oracle: transposed_matmul.quantised_product(x1, x2, x1Scale, x2Scale, permX2)
allows:
  crash-on-one-element: {says: k is a multiple of 64}
example:  # with generated data in place of the ones
  args:
    x1: {shape: [32, 16, 512], dtype: FLOAT8_E4M3FN}
    x2: {shape: [16, 512, 128], dtype: FLOAT8_E4M3FN, format: FRACTAL_NZ}
    bias: null
    x1Scale: {shape: [32, 16, 8, 2], dtype: FLOAT8_E8M0}
    x2Scale: {shape: [16, 8, 128, 2], dtype: FLOAT8_E8M0}
    dtype: 27
    groupSize: 32
    permX1: [1, 0, 2]
    permX2: [0, 1, 2]
    permY: [1, 0, 2]
    batchSplitFactor: 1
    out: {shape: [32, 16, 128], dtype: BF16}
  result: {}
errata:
  x2.rank: The five axes that the table gives are those of the storage.
  x2.strided: The table allows views of x2, but no page says where the elements of a view of tiles lie.
earlier:
  "9.0": {page: null}
