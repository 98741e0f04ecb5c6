format: 1
op: aclnnTransposeBatchMatMulWeightNz
extends: transposed_batches
page: ops-nn/matmul/transpose_batch_mat_mul/docs/aclnnTransposeBatchMatMulWeightNZ.md
header: aclnn_transpose_batch_mat_mul.h
products: [950, a3, a2]
params:
  x1: {in: tensor, dtypes: [BF16, FLOAT16], rank: 3, strided: true}
  x2:
    in: tensor
    dtypes: [BF16, FLOAT16]
    formats: [FRACTAL_NZ]
    unclear: {"950": [FRACTAL_NZ_C0_16]}
    rank: 3
    storage: tiled_shape(x2)
    made_by:
      - when: product == '950'
        calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
      - calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
  bias: {in: tensor, optional: true, dtypes: [BF16, FLOAT16, FLOAT]}
  scale: {in: tensor, optional: true, dtypes: [INT64, UINT64], rank: 1, strided: true}
  permX1: {in: int_array}
  permX2: {in: int_array}
  permY: {in: int_array}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
  batchSplitFactor: {in: int32}
  out: {out: tensor, dtypes: [BF16, FLOAT16, INT8], rank: 3, shape: result_shape}
let:
  step: 1 if product == '950' else 16
  transposes_x2: product == '950'
rules:
  x2-no-single-line: {holds: "min(k, n) > 1", says: neither k nor n is 1}
  whole-tiles:
    holds: k % 16 == 0 and n % 16 == 0
    products: [a3, a2]
    says: k and n are multiples of 16
  x2-not-transposed:
    holds: permX2 != [0, 2, 1]
    products: [a3, a2]
    says: permX2 leaves x2 as it is
    witness: {x2: "[batch, k, k]", permX2: "[0, 2, 1]", scale: "null", out.dtype: promoted}
  rows-fit:
    holds: batch * k <= 65535
    when: rows_first
    products: [a3, a2]
    says: batch * k is below 2^16 if x1 is (m, batch, k)
    witness: {x1: "[1, 2, 32768]", x2: "[2, 32768, 16]", permX1: "[1, 0, 2]", scale: "null", batchSplitFactor: 1}
errors:
  161001: [x1-null, x2-null, out-null]
  161002: [x1-dtype, x2-dtype, out-dtype, same-depth, x1-rank, x2-rank, x2-format, scale-dtype, parts-divide-batch]
compared: [cube-hf32-needs-float, whole-tiles]
sample: transposed_matmul.sample(lead.dtype, product, true, step, transposes_x2)
independent:
  - {x1: "permX1[1]", out: 0 if parts == 1 else 1}
  - {x2: "permX2[2]", out: "2 if is_plain else []"}
  - {x1: "permX1[0]", x2: 0, out: "1 if is_plain else []"}
kernel: quant_matmul_kernel.transposed(x1, x2, scale, permX1, permX2, parts)
oracle: transposed_matmul.product(x1, x2, scale, permX1, permX2, parts, precision)
example:  # with generated data in place of the ones
  args:
    x1: {shape: [32, 16, 512], dtype: FLOAT16}
    x2: {shape: [16, 512, 128], dtype: FLOAT16, format: FRACTAL_NZ}
    bias: null
    scale: null
    permX1: [1, 0, 2]
    permX2: [0, 1, 2]
    permY: [1, 0, 2]
    cubeMathType: 1
    batchSplitFactor: 1
    out: {shape: [32, 16, 128], dtype: FLOAT16}
  result: {}
errata:
  out: The page gives only the shape of a split result. Each part is taken to hold neighbouring matrices.
  x2.rank: The five axes that the table gives are those of the storage.
  x2.strided: The table allows views of x2, but no page says where the elements of a view of tiles lie.
allows:
  x2-order-ignored: {says: only 950 transposes x2, products: [a3, a2]}
  "*-element": {says: the page allows neither k nor n to be 1}
  column-path: {says: the page allows neither k nor n to be 1}
  input-tail-unread row-one-past-256-bytes: {says: k and n are multiples of 16, products: [a3, a2]}
earlier:
  "9.1":
    let: {step: 16}
    rules: {whole-tiles: {products: [950, a3, a2]}}
    errors: {161002: [whole-tiles]}
  "9.0": {page: null}
