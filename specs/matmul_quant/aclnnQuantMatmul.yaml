format: 1
op: aclnnQuantMatmul
extends: line_scales
page: ops-nn/matmul/quant_matmul/docs/aclnnQuantMatmul.md
header: aclnn_quant_matmul.h
products: [a3, a2]
params:
  x1: {in: tensor, dtypes: [INT8], rank: [2, 3]}
  x2: {in: tensor, like: x1}
  bias: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[n]"}
  deqScale: {in: float}
  out: {out: tensor, dtypes: [FLOAT16], rank: [2, 3], shape: "batch + [m, n]"}
let:
  column_scale: "null"
  addend: bias
  combinations: "[[[INT8], [INT8], [null], [null], [null, INT32], [FLOAT16]]]"
  arguments: "[x1, x2, deqScale, bias, false, false, out]"
rules:
  same-batch: {holds: "x1.shape[:-2] == x2.shape[:-2]", says: x1 and x2 have the same batch}
  biased-depth:
    holds: k > 0 or bias == null or 0 in [m, n]
    says: with a bias, k is 0 only if m or n is
    witness: {x1: "[2, 0]", x2: "[0, 2]", bias: "[2]", bias.dtype: INT32}
errors:
  161001: [x1-null, x2-null, out-null]
  161002: ["*-dtype", "*-format", "*-rank", same-depth, batches-broadcast, bias-shape, biased-depth]
draw:
  deqScale: pick([1, 1, 1, -1]) * pick([2**-7, 2**-10, real(0.0001, 0.01)])
sample: >-
  quant_matmul_sample.by_lines(combinations, [null, null, null, 'bias', null, null], lead.rank, views=[false, false],
  broadcasts=false, batched_bias=false)
data: quant_matmul_early.data(arguments, null)
independent:
  - {x1: -2, out: -2}
  - {x2: -1, bias: -1, out: -1}
  - {x1: -3, x2: -3, out: -3}
kernel: quant_matmul_early.kernel(arguments)
oracle: quant_matmul_early.product(arguments)
faults: {column-scales-restart: null, last-column-scale-from-neighbour: null}
example:
  args:
    x1: {shape: [2, 2], dtype: INT8, data: [1, 1, 1, 1]}
    x2: {shape: [2, 2], dtype: INT8, data: [1, 1, 1, 1]}
    bias: {shape: [2], dtype: INT32, data: [1, 1]}
    deqScale: 1
    out: {shape: [2, 2], dtype: FLOAT16}
  result: {out: [3, 3, 3, 3]}
earlier:
  "8.5": {deterministic: false}
