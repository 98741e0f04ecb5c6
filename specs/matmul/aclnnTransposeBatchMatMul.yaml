format: 1
op: aclnnTransposeBatchMatMul
extends: transposed_batches
page: ops-nn/matmul/transpose_batch_mat_mul/docs/aclnnTransposeBatchMatMul.md
header: aclnn_transpose_batch_mat_mul.h
products: [950, a3, a2]
params:
  x1: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: 3, strided: true}
  x2: {in: tensor, like: x1}
  bias: {in: tensor, optional: true, dtypes: [BF16, FLOAT16, FLOAT]}
  scale: {in: tensor, optional: true, dtypes: [INT64, UINT64], rank: 1, strided: true}
  permX1: {in: int_array}
  permX2: {in: int_array}
  permY: {in: int_array}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
  batchSplitFactor: {in: int32}
  out: {out: tensor, dtypes: [BF16, FLOAT16, FLOAT, INT8], rank: 3, shape: result_shape}
rules:
  plain-if-long-or-transposed:
    holds: is_plain and rows_first
    when: permX2 == [0, 2, 1] or (rows_first and batch * k > 65535)
    products: [a3, a2]
    says: if x2 is transposed or batch * k passes 65,535, x1 is (m, batch, k), and there is no scale and no split
    witness: {x1: "[2, 3, 4]", x2: "[2, 4, 4]", permX1: "[0, 1, 2]", permX2: "[0, 2, 1]", batchSplitFactor: 1}
errors:
  161001: [x1-null, x2-null, out-null]
  161002: [x1-dtype, x2-dtype, out-dtype, same-depth, x1-rank, x2-rank, scale-dtype, parts-divide-batch]
sample: transposed_matmul.sample(lead.dtype, product, false, step, transposes_x2, quantises)
aten:
  call: "einsum(('mbk,' if rows_first else 'bmk,') + ('bkn' if permX2[1] == 1 else 'bnk') + '->mbn', [x1, x2])"
  when: is_plain and x1.dtype == x2.dtype
independent:
  - {x1: "permX1[1]", out: 0 if parts == 1 else 1}
  - {x2: "permX2[2]", out: "2 if is_plain else []"}
  - {x1: "permX1[0]", x2: 0, out: "1 if is_plain else []"}
kernel: quant_matmul_kernel.transposed(x1, x2, scale, permX1, permX2, parts)
oracle: transposed_matmul.product(x1, x2, scale, permX1, permX2, parts, precision)
example:  # with generated data in place of the ones
  args:
    x1: {shape: [32, 16, 512], dtype: FLOAT16}
    x2: {shape: [16, 512, 128], dtype: FLOAT16}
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
earlier:
  "9.0":
    let: {step: 1 if product == '950' else 16, transposes_x2: product == '950'}
    rules:
      plain-if-long-or-transposed:
        holds: permX2 != [0, 2, 1] and (batch * k <= 65535 or not rows_first)
        when: null
        says: x2 is not transposed, and batch * k is below 2^16 if x1 is (m, batch, k)
      whole-tiles:
        holds: k % 16 == 0 and n % 16 == 0
        products: [a3, a2]
        says: k and n are multiples of 16, which a note words as the error that it had been
    compared: [cube-hf32-needs-float, whole-tiles]
  "8.5":
    deterministic: [950]
    params:
      scale: {rank: 2}
      out: {lacks: {950: [INT8]}}
    let: {step: 128, quantises: false}
    left_out:
      scaled: {when: scale != null, says: "a scale, to which the page gives two axes and no sizes"}
    rules:
      whole-tiles: {holds: k % 128 == 0 and n % 128 == 0, products: [950, a3, a2], says: k and n are multiples of 128}
    untestable:
      scale-*: every call with a scale is left out
    errors: {161002: [whole-tiles]}
