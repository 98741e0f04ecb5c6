format: 1
op: aclnnWeightQuantBatchMatmul
extends: aclnn
page: ops-nn/matmul/weight_quant_batch_matmul/docs/aclnnWeightQuantBatchMatmul.md
header: aclnn_weight_quant_batch_matmul.h
products: [a3, a2]
params:
  x1: {in: tensor, dtypes: [FLOAT16], rank: 2}
  x2: {in: tensor, dtypes: [INT8], rank: 2}
  diagonalMatrix: {in: tensor, optional: true, dtypes: [INT8], rank: 2, shape: "[32, 32]", tables: [[32, 32]]}
  deqOffset: {in: tensor, optional: true, dtypes: [INT32], rank: [1, 2]}
  deqScale: {in: tensor, optional: true, dtypes: [UINT64], rank: [1, 2]}
  addOffset: {in: tensor, optional: true, dtypes: [FLOAT16], rank: [1, 2]}
  mulScale: {in: tensor, like: addOffset, optional: true}
  bias: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "[n]"}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  antiquantScale: {in: float}
  antiquantOffset: {in: float}
  out: {out: tensor, dtypes: [FLOAT16, INT8], rank: 2, shape: "[m, n]"}
let:
  m: x1.shape[1 if transposeX1 else 0]
  k: x1.shape[0 if transposeX1 else 1]
  n: x2.shape[0 if transposeX2 else 1]
  has_integer_forms: null not in [diagonalMatrix, deqOffset, deqScale]
  factor_shapes: "[[1], [1, 1]] + ([[n, 1]] if transposeX2 else [[n], [1, n]])"
  arguments: "[x1, x2] + ([addOffset, mulScale] if m > 64 else [deqOffset, deqScale]) + [bias, transposeX1, transposeX2]"
left_out:
  int8-out: {when: out.dtype == INT8, says: "an INT8 result, for which the page has no scale"}
  antiquant:
    when: isfinite(antiquantScale + antiquantOffset) and [antiquantScale, antiquantOffset] != [1, 0]
    says: an antiquantScale other than 1 or an antiquantOffset other than 0, which no formula has
rules:
  integer-forms-given:
    holds: has_integer_forms or m >= 64
    says: with fewer than 64 rows there are diagonalMatrix, deqOffset and deqScale
  integer-forms-at-64:
    holds: has_integer_forms or m != 64
    says: so there are with 64 rows, which the page gives to neither way
    witness: {rows: 64, deqScale: "null"}
  same-depth: {holds: "k == x2.shape[1 if transposeX2 else 0]", says: x1 and x2 agree on k}
  factors-broadcast:
    holds: all(t == null or t.shape in factor_shapes for t in [deqOffset, deqScale, addOffset, mulScale])
    says: each offset and scale has one element or one for each column, and broadcasts to x2
  not-empty: {holds: x1.numel > 0 and x2.numel > 0, says: no operand is empty}
errors:
  161001: [x1-null, x2-null, integer-forms-given]
  161002: ["*-dtype"]
dims: {m: m, k: k, n: n}
draw:
  rows: max(size(), pick([1, 1, 1, 64, 65]))
  depth: max(size(), pick([1, 33, 64]))
  columns: max(size(), pick([1, 1, 33]))
  x1: "[depth, rows] if transposeX1 else [rows, depth]"
  x2: "[columns, depth] if transposeX2 else [depth, columns]"
  factors: "pick([[1], [1, 1]] + ([[columns, 1]] * 4 if transposeX2 else [[columns], [1, columns]] * 2))"
  in_integers: rows <= 64 or chance(0.5)
  diagonalMatrix: "[32, 32] if in_integers else null"
  deqOffset: factors if in_integers else null
  deqScale: factors if in_integers else null
  addOffset: factors if chance(0.8) else null
  mulScale: factors if chance(0.8) else null
  antiquantScale: 1
  antiquantOffset: 0
  out.dtype: FLOAT16
data: quant_matmul_early.weight_data(x1, diagonalMatrix, [deqOffset, addOffset], [deqScale, mulScale])
kernel: quant_matmul_early.weight_kernel(arguments)
oracle: quant_matmul_early.weight_product(arguments, null if m > 64 else diagonalMatrix)
faults:
  column-scales-restart: tail
  last-column-scale-from-neighbour: tail
  offset-sign-flipped: dispatch
  outer-bias-before-scale: precision
  depth-tail-lost: tail
example:  # with generated data in place of the ones
  args:
    x1: {shape: [128, 4], dtype: FLOAT16}
    x2: {shape: [4, 4], dtype: INT8}
    diagonalMatrix: {shape: [32, 32], dtype: INT8}
    deqOffset: {shape: [4], dtype: INT32}
    deqScale: {shape: [4], dtype: UINT64}
    addOffset: {shape: [4], dtype: FLOAT16}
    mulScale: {shape: [4], dtype: FLOAT16}
    bias: null
    transposeX1: false
    transposeX2: false
    antiquantScale: 1
    antiquantOffset: 0
    out: {shape: [128, 4], dtype: FLOAT16}
  result: {}
errata:
  mat2: The page has no formula for it. It is taken to be (x2 + offset) * scale, as in the later versions.
  out: Its row asks for the broadcast of x1 and x2, and the formula and the example for their product's shape.
earlier:
  "8.5": {deterministic: false}
