format: 1
op: aclnnQuantBatchMatmulInplaceAdd
extends: aclnn
page: ops-nn/matmul/quant_batch_matmul_inplace_add/docs/aclnnQuantBatchMatmulInplaceAdd.md
header: aclnn_quant_batch_matmul_inplace_add.h
products: [950]
params:
  x1:
    in: tensor
    dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    rank: 2
    strided: true
    dims: [k, m]
    values: &codes
      {min: "-16 if x1.dtype == HIFLOAT8 else -inf", max: 16 if x1.dtype == HIFLOAT8 else inf, finite: x1.dtype == HIFLOAT8}
  x2: {in: tensor, like: x1, dims: [_, n], values: *codes}
  x1Scale: {in: tensor, called: x1ScaleOptional, dtypes: [FLOAT8_E8M0, FLOAT], rank: [1, 3], strided: true}
  x2Scale: {in: tensor, like: x1Scale}
  yRef: {inout: tensor, dtypes: [FLOAT], rank: 2, strided: true}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupSize: {in: int64}
let:
  is_mx: x1.dtype != HIFLOAT8
  is_listed: >-
    is_mx == (x2.dtype != HIFLOAT8) and x1Scale.dtype == x2Scale.dtype == (FLOAT8_E8M0 if is_mx else FLOAT)
  is_plain: transposeX1 and not transposeX2
  depth: x1.shape[0]
  parts: "[groupSize // 2**32 % 2**16, groupSize // 2**16 % 2**16, groupSize % 2**16]"
  arguments: >-
    ['MX' if is_mx else 'K-C', x1, x2, x1Scale, x2Scale, null, null, null, yRef, true, false, yRef, [false]]
rules:
  dtypes-go-together: {holds: is_listed, says: "FLOAT8 has MX scales, and HIFLOAT8 has FLOAT ones"}
  only-x1-transposed: {holds: is_plain, says: "transposeX1 is true, and transposeX2 is false"}
  same-depth: {holds: "x2.shape[0] == depth", when: is_plain, says: x1 and x2 agree on k}
  some-depth: {holds: depth > 0, when: is_plain, says: k is not 0}
  scale-shapes:
    holds: >-
      all(scale.shape == ([ceil_div(depth, 64), t.shape[1], 2] if is_mx else [1]) for t, scale in [[x1, x1Scale], [x2, x2Scale]])
    when: is_plain and is_listed
    says: a scale has one element, or in MX a pair for every 64 along k of each line
  yRef-shape: {holds: "yRef.shape == [x1.shape[1], x2.shape[1]]", when: is_plain, says: "yRef is (m, n)"}
  group-size:
    holds: "max(parts[:2]) <= 1 and parts[2] in [0, 32] if is_mx else parts == [0, 0, 0]"
    when: is_listed
    says: "each part of groupSize is 0, or in MX that of (1, 1, 32)"
  group-size-follows:
    holds: parts[2] > 0 or depth % 64 == 0
    when: is_mx
    says: the group along k is inferred only where the pairs of scales divide k
    witness: {groupSize: 0, k: 33}
  group-size-in-48-bits: {holds: 0 <= groupSize < 2**48, says: the top 16 bits of groupSize are 0}
errors:
  161002: ["*-dtype", "*-format", "*-rank", same-depth, some-depth, scale-shapes, yRef-shape, group-size]
draw:
  mx: lead.dtype != HIFLOAT8
  m: size()
  k: max(size(), pick([1, 1, 33, 65, 128, 300]))
  n: size()
  x1: "[k, m]"
  x2: "[k, n]"
  x2.dtype: pick([FLOAT8_E4M3FN, FLOAT8_E5M2]) if mx else HIFLOAT8
  x1Scale: "[ceil_div(k, 64), m, 2] if mx else [1]"
  x2Scale: "[ceil_div(k, 64), n, 2] if mx else [1]"
  x1Scale.dtype: FLOAT8_E8M0 if mx else FLOAT
  x2Scale.dtype: FLOAT8_E8M0 if mx else FLOAT
  yRef: "[m, n]"
  transposeX1: true
  transposeX2: false
  groupSize: pick([32, 32, 4295032864] + [0] * (k % 64 == 0)) if mx else 0
data: quant_matmul.data(arguments)
independent:
  - {x1: 1, x1Scale: "1 if is_mx else []", yRef: 0}
  - {x2: 1, x2Scale: "1 if is_mx else []", yRef: 1}
kernel: quant_matmul_kernel.both_quantised(arguments)
oracle: quant_matmul.product(arguments)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  last-row-scale-from-neighbour: tail
  last-column-scale-from-neighbour: tail
  group-scales-swapped: specialised-path
  group-scales-restart: buffer-budget
  last-group-scale-from-neighbour: tail
  last-group-lost: tail
  bias-in-every-tile: tail
  tile-sums-in-16-bits: precision
  depth-tail-lost: tail
example:  # with generated data in place of the ones
  args:
    x1: {shape: [16, 8], dtype: FLOAT8_E4M3FN}
    x2: {shape: [16, 8], dtype: FLOAT8_E4M3FN}
    x1Scale: {shape: [1, 8, 2], dtype: FLOAT8_E8M0}
    x2Scale: {shape: [1, 8, 2], dtype: FLOAT8_E8M0}
    yRef: {shape: [8, 8], dtype: FLOAT}
    transposeX1: true
    transposeX2: false
    groupSize: 32
  result: {}
earlier:
  "9.1":
    rules:
      not-empty: {holds: yRef.numel > 0, says: "yRef is not empty, which its row allows and the error table refuses"}
  "9.0":
    params:
      x1 x2: {lacks: {950: [HIFLOAT8]}}
      x1Scale x2Scale: {lacks: {950: [FLOAT]}, rank: 3}
    rules: {dtypes-go-together: null}
    open: [x1Scale-null]
  "8.5": {page: null}
