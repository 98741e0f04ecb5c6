format: 1
op: aclnnBatchMatmulQuant
extends: line_scales
page: ops-nn/matmul/batch_matmul_quant/docs/aclnnBatchMatmulQuant.md
header: aclnn_batchmatmul_quant.h
products: [a3, a2]
params:
  x1: {in: tensor, dtypes: [FLOAT16], rank: 2, strided: true}
  x2: {in: tensor, like: x1}
  quantParam: {in: tensor, dtypes: [UINT64], unclear: {a3 a2: [NC1HWC0]}, rank: 1, strided: true}
  bias: {in: tensor, optional: true, dtypes: [FLOAT16], rank: 1, strided: true, shape: "[n]"}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  out: {out: tensor, dtypes: [INT8], rank: 2, shape: "[m, n]"}
let:
  column_scale: quantParam
  addend: bias
  combinations: "[[[FLOAT16], [FLOAT16], [null], [UINT64], [null, FLOAT16], [INT8]]]"
  arguments: "[x1, x2, quantParam, bias, transposeX1, transposeX2, out]"
rules:
  batches-broadcast: null
  quantParam-size:
    holds: quantParam.numel in [1, ceil_div(n, 16) * 16]
    says: quantParam has one element, or n rounded up to a multiple of 16
errors:
  161001: [x1-null, x2-null, quantParam-null, out-null]
  161002: [x1-dtype, x2-dtype, quantParam-dtype, out-dtype, x1-format, x2-format, out-format,
           quantParam-size, same-depth, not-empty, bias-shape]
dims: {batch: null}
sample: >-
  quant_matmul_sample.by_lines(combinations, [null, 'quantParam', null, 'bias', 'transposeX1', 'transposeX2'], 2,
  views=[false, false], scale_step=16)
data: quant_matmul_early.data(arguments, 'quantParam')
independent: {x1: m_axis, out: -2}
kernel: quant_matmul_early.kernel(arguments)
oracle: quant_matmul_early.product(arguments)
faults:
  codes-truncated: precision
  codes-wrap: special-values
  result-offset-unsigned: integer-width
example:  # with one scale of 1 for both columns
  args:
    x1: {shape: [2, 2], dtype: FLOAT16, data: [1, 1, 1, 1]}
    x2: {shape: [2, 2], dtype: FLOAT16, data: [1, 1, 1, 1]}
    quantParam: {shape: [1], dtype: UINT64, data: [70369809530880]}
    bias: null
    transposeX1: false
    transposeX2: false
    out: {shape: [2, 2], dtype: INT8}
  result: {out: [2, 2, 2, 2]}
errata:
  quantParam.formats: The table says NC1HWC0 of this vector, and the example passes ND, so no format is known to be refused.
  Quant: The page does not define it. It is taken to apply the scale and offset that aclnnTransQuantParam packs.
earlier:
  "8.5": {deterministic: false}
