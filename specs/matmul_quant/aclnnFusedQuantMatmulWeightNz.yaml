format: 1
op: aclnnFusedQuantMatmulWeightNz
extends: line_scales
page: ops-nn/matmul/fused_quant_mat_mul/docs/aclnnFusedQuantMatmulWeightNz.md
header: aclnn_fused_quant_matmul_weight_nz.h
products: [a3, a2]
deterministic: false  # promised only for products that lack the operator
params:
  x1: {in: tensor, dtypes: [INT8, INT4, INT32], rank: [2, 6]}
  x2:
    in: tensor
    like: x1
    formats: [FRACTAL_NZ]
    unclear: {a3 a2: [INT32]}
    storage: tiled_shape(x2)
    made_by:
      - when: x2.dtype == INT8
        calls:
          - aclnnCalculateMatmulWeightSizeV2(shape, dtype, &elements)
          - aclnnTransMatmulWeight(made)
      - when: x2.dtype == INT4
        source: INT32
        calls:
          - aclnnConvertWeightToINT4Pack(source, made)
  x1Scale: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "[m]"}
  x2Scale: {in: tensor, dtypes: [FLOAT, BF16], rank: 1}
  yScaleOptional: &reserved {in: tensor, optional: true, dtypes: [FLOAT]}  # with no dtypes on the page
  x1OffsetOptional: *reserved
  x2OffsetOptional: *reserved
  yOffsetOptional: *reserved
  biasOptional: {in: tensor, optional: true, dtypes: [INT32, FLOAT, BF16, FLOAT16], rank: [1, 3]}
  x3Optional: *reserved
  fusedOpType: {in: string, choices: [gelu_erf, gelu_tanh]}
  groupSizeOptional: {in: int64, choices: [0]}
  out: {out: tensor, dtypes: [FLOAT16, BF16], rank: [2, 6], strided: true, shape: "batch + [m, n]"}
let:
  row_scale: x1Scale
  column_scale: x2Scale
  addend: biasOptional
  int4_format: FRACTAL_NZ
  tiles_may_be_a_view: true
  combinations: >-
    [row for codes in [[INT8], nibbles] for row in
     [[codes, codes, [FLOAT], [FLOAT, BF16], [null, INT32, BF16, FLOAT], [BF16]],
      [codes, codes, [FLOAT], [FLOAT], [null, INT32, FLOAT16, FLOAT], [FLOAT16]]]]
rules:
  reserved-unused:
    holds: all(t == null for t in [yScaleOptional, x1OffsetOptional, x2OffsetOptional, yOffsetOptional, x3Optional])
    says: the reserved tensors are null
    witness: {x3Optional: "[1]"}
  tiles-no-single-line: {holds: "min(k, n) > 1", says: neither k nor n is 1}
errors:
  161001: [x1-null, x2-null, x1Scale-null, x2Scale-null, out-null]
  161002:
    [not-empty, x1-dtype, x2-dtype, biasOptional-dtype, x1Scale-dtype, x2Scale-dtype, out-dtype,
     x1-format, x2-format, biasOptional-format, x1Scale-format, x2Scale-format, out-format,
     x1-rank, x2-rank, biasOptional-rank, x1Scale-rank, x2Scale-rank, out-rank,
     same-depth, batches-broadcast, x1Scale-shape, scale-shape, bias-shape, out-shape,
     fusedOpType-choice, groupSizeOptional-choice, reserved-unused]
untestable:
  "[xy]*Optional-*": no valid call has a reserved tensor to change
draw:
  yScaleOptional: "null"
  x1OffsetOptional: "null"
  x2OffsetOptional: "null"
  yOffsetOptional: "null"
  x3Optional: "null"
  rows: "[[[lead.dtype]] + row[1:] for row in combinations if lead.dtype in row[0]]"
sample: quant_matmul_sample.by_lines(rows, ['x1Scale', 'x2Scale', null, 'biasOptional', null, null], lead.rank, true)
# Far below 0, GELU is too small to be judged.
data: quant_matmul.data(arguments, ['x1Scale', 'x2Scale', null, 'biasOptional'], 0.6)
independent:
  - {x1: -2, x1Scale: 0, out: -2}
  - {x2: -1, x2Scale: -1, biasOptional: -1, out: n_axis_of_out}
  - {x1: "range(-6, -2)", x2: "range(-6, -2)", biasOptional: -3, out: "range(-6, -2)"}
kernel: quant_matmul_fused_kernel.with_gelu(arguments, fusedOpType == 'gelu_tanh', out.dtype)
oracle: quant_matmul_fused.with_gelu(arguments, fusedOpType == 'gelu_tanh', out.dtype)
faults:
  row-scales-restart: tail
  last-row-scale-from-neighbour: tail
  gelu-by-tanh: dispatch
  gelu-by-sigmoid: precision
example:  # with generated data in place of the ones
  args:
    x1: {shape: [5, 32], dtype: INT8}
    x2: {shape: [32, 32], dtype: INT8, format: FRACTAL_NZ}
    x1Scale: {shape: [5], dtype: FLOAT}
    x2Scale: {shape: [32], dtype: FLOAT}
    yScaleOptional: null
    x1OffsetOptional: null
    x2OffsetOptional: null
    yOffsetOptional: null
    biasOptional: null
    x3Optional: null
    fusedOpType: gelu_tanh
    groupSizeOptional: 0
    out: {shape: [5, 32], dtype: FLOAT16}
  result: {}
errata:
  x1.strided: The column allows views, and the notes only a transposed one.
  x2.strided: As for x1.
  x2.dtypes: The page gives no tiles for INT4 in INT32 words, so those are open.
  groupSizeOptional: The page asks for a null pointer in place of this integer, and its example passes 0.
earlier:
  "8.5": {page: null}
