format: 1
op: aclnnTransposeQuantBatchMatMul
extends: transposed_quant
page: ops-nn/matmul/transpose_quant_batch_mat_mul/docs/aclnnTransposeQuantBatchMatMul.md
header: aclnn_transpose_quant_batch_mat_mul.h
products: [950]
params:
  x1: {in: tensor, dtypes: [FLOAT8_E5M2, FLOAT8_E4M3FN, HIFLOAT8], rank: 3, strided: true}
  x2: {in: tensor, like: x1}
  bias: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved, with no dtypes on the page
  x1Scale: {in: tensor, optional: true, dtypes: [FLOAT, FLOAT8_E8M0, UINT64, INT64], strided: true}
  x2Scale: {in: tensor, dtypes: [FLOAT, FLOAT8_E8M0, UINT64, INT64], strided: true}
  dtype: {in: int32, choices: [1, 27, 34]}
  groupSize: {in: int64}
  permX1: {in: int_array, length: 3}
  permX2: {in: int_array, length: 3}
  permY: {in: int_array, length: 3}
  batchSplitFactor: {in: int32, choices: [1]}
  out: {out: tensor, dtypes: [BF16, FLOAT16, HIFLOAT8], rank: 3, strided: true, shape: "[m, batch, n]"}
let:
  by_lines: not (is_mx or is_static)
  modes: "['K-C', 'MX', 'T-C']"
  static_scales: "[UINT64, INT64]"
  any_sizes: false
rules:
  x1Scale-given:
    holds: x1Scale != null
    when: not is_static
    says: x1Scale is not null in K-C and MX
  static-x1Scale-given:
    holds: x1Scale != null
    when: is_static
    says: x1Scale is not null in T-C, as the error table asks and the constraints do not
    witness: {x1Scale: "null"}
  static-x1Scale-not-empty:
    holds: x1Scale.numel > 0
    when: is_static and x1Scale != null
    says: x1Scale is not empty in T-C, where the page's word for that may mean null
  dtypes-go-together:
    holds: >-
      x1.dtype == x2.dtype == HIFLOAT8 and (x1Scale == null or x1Scale.dtype in [UINT64, INT64]) if is_static
      else x1Scale.dtype == x2Scale.dtype and out.dtype != HIFLOAT8
      and all(t.dtype == FLOAT8_E4M3FN or (by_lines and t.dtype == FLOAT8_E5M2) for t in [x1, x2])
    says: the dtypes are those of one mode
  line-sizes:
    holds: k == 512 and n == 128
    when: by_lines
    says: in K-C k is 512 and n is 128
  line-order: {holds: not columns_first, when: by_lines, says: in K-C x2 is not transposed, witness: {permX2: "[0, 2, 1]", x2: "[batch, 128, 512]"}}
  group-size-unused: {holds: groupSize == 0, when: by_lines, says: "in K-C groupSize is 0, though others have no effect"}
errors:
  161001: ["*-null", x1Scale-given]
  161002:
    [x1-dtype, x2-dtype, x1Scale-dtype, x2Scale-dtype, out-dtype, same-depth, same-batch, mx-depth, line-sizes,
     x1Scale-shape, x2Scale-shape, out-shape, x1-rank, x2-rank, out-rank, "perm*-length", batchSplitFactor-choice,
     orders, line-order]
compared: [mx-group-size-given, static-x1Scale-given, group-size-unused]
sample: transposed_matmul.quantised_sample(lead.dtype, modes, static_scales, any_sizes)
faults: {depth-tail-lost: tail, scales-in-bfloat16: precision}
independent:
  - {x1: 0, x1Scale: 0, out: 0}
  - {x1: 1, x2: 0, x1Scale: "1 if is_mx else []", x2Scale: "0 if is_mx else []", out: 1}
  - {x2: n_axis, x2Scale: n_axis if is_mx else 0, out: 2}
kernel: quant_matmul_kernel.transposed_quantised(x1, x2, x1Scale, x2Scale, permX2)
oracle: transposed_matmul.quantised_product(x1, x2, x1Scale, x2Scale, permX2)
example:  # with generated data in place of the ones
  args:
    x1: {shape: [32, 16, 512], dtype: FLOAT8_E4M3FN}
    x2: {shape: [16, 512, 128], dtype: FLOAT8_E4M3FN}
    bias: null
    x1Scale: {shape: [32], dtype: FLOAT}
    x2Scale: {shape: [128], dtype: FLOAT}
    dtype: 27
    groupSize: 0
    permX1: [1, 0, 2]
    permX2: [0, 1, 2]
    permY: [1, 0, 2]
    batchSplitFactor: 1
    out: {shape: [32, 16, 128], dtype: BF16}
  result: {}
earlier:
  "9.1":
    params: {x1Scale x2Scale: {lacks: {950: [INT64]}}}
    let: {static_scales: "[UINT64]"}
  "9.0":
    params:
      x1 x2: {lacks: {950: [HIFLOAT8]}}
      bias: {has: {950: [BF16, FLOAT16]}}
      x1Scale x2Scale: {rank: 1, lacks: {950: [FLOAT8_E8M0, UINT64]}}
      dtype: {choices: [1, 27]}
      groupSize: {in: int32}
      out: {strided: false, lacks: {950: [HIFLOAT8]}}
    let: {modes: "['K-C']", any_sizes: true, is_mx: false, is_static: false}
    rules:
      line-sizes: null
      mx-depth: null
      mx-group-size: null
      mx-group-size-given: null
      static-x1Scale-given: null
      static-x1Scale-not-empty: null
    open: [same-batch, out-shape, out-rank]
    errors: {161002: [x1Scale-rank, x2Scale-rank]}
  "8.5": {page: null}
