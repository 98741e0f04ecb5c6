format: 1
op: aclnnQuantMatmulV2
extends: line_scales
page: ops-nn/matmul/quant_matmul/docs/aclnnQuantMatmulV2.md
header: aclnn_quant_matmul.h
products: [a3, a2]
params:
  x1: {in: tensor, dtypes: [INT8], rank: [2, 3]}
  x2: {in: tensor, like: x1}
  bias: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[n]"}
  deqScale: {in: tensor, dtypes: [UINT64], rank: 1, shape: "[ceil_div(n, 16) * 16]"}
  adjX1: {in: bool}
  adjX2: {in: bool}
  out: {out: tensor, dtypes: [FLOAT16], rank: [2, 3], strided: true, shape: "batch + [m, n]"}
let:
  flips1: adjX1
  flips2: adjX2
  column_scale: deqScale
  addend: bias
  combinations: "[[[INT8], [INT8], [null], [UINT64], [null, INT32], [FLOAT16]]]"
  arguments: "[x1, x2, deqScale, bias, adjX1, adjX2, out]"
rules:
  biased-depth:
    holds: k > 0 or bias == null or 0 in [m, n]
    says: with a bias, k is 0 only if m or n is
    witness: {x1: "[2, 0]", x2: "[0, 2]", bias: "[2]", bias.dtype: INT32, adjX1: "false", adjX2: "false"}
errors:
  161001: [x1-null, x2-null, deqScale-null, out-null]
  161002: ["*-dtype", "*-format", x1-rank, x2-rank, bias-rank, deqScale-rank, deqScale-shape, biased-depth]
sample: >-
  quant_matmul_sample.by_lines(combinations, [null, null, null, 'bias', 'adjX1', 'adjX2'], lead.rank, views=[false, false],
  batched_bias=false)
data: quant_matmul_early.data(arguments, 'deqScale')
independent:
  - {x1: m_axis, out: -2}
  - {x1: -3, x2: -3, out: -3}
kernel: quant_matmul_early.kernel(arguments)
oracle: quant_matmul_early.product(arguments)
example:  # with generated data in place of the ones
  args:
    x1: {shape: [5, 2], dtype: INT8}
    x2: {shape: [2, 3], dtype: INT8}
    bias: {shape: [3], dtype: INT32}
    deqScale: {shape: [16], dtype: UINT64}
    adjX1: false
    adjX2: false
    out: {shape: [5, 3], dtype: FLOAT16}
  result: {}
earlier:
  "8.5": {deterministic: false}
