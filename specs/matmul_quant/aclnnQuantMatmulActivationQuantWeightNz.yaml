format: 1
op: aclnnQuantMatmulActivationQuantWeightNz
extends: aclnn
page: ops-nn/matmul/quant_matmul_activation_quant/docs/aclnnQuantMatmulActivationQuantWeightNz.md
header: aclnn_quant_matmul_activation_quant_weight_nz.h
products: [950]
params:
  x1: {in: tensor, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], rank: [2, 6]}
  x2:
    in: tensor
    dtypes: [FLOAT8_E4M3FN]
    formats: [FRACTAL_NZ]
    rank: [2, 6]
    storage: tiled_shape(x2)
    made_by:
      - calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
  x1ScaleOptional: {in: tensor, dtypes: [FLOAT8_E8M0], rank: [3, 7], strided: true}
  x2Scale: {in: tensor, like: x1ScaleOptional}
  biasOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 3]}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  groupSize: {in: int64, choices: [0, 32, 4295032864]}
  activationType: {in: string, choices: [gelu_tanh, gelu_erf]}
  quantMode: {in: string, choices: [mx]}
  roundMode: {in: string, optional: true, choices: [rint]}
  scaleAlg: {in: int64, choices: [0, 1]}
  dstTypeMax: {in: double}
  yOut: {out: tensor, dtypes: [FLOAT8_E4M3FN, FLOAT8_E5M2], rank: [2, 6], shape: "batch + [m, n]"}
  yScaleOut: {out: tensor, dtypes: [FLOAT8_E8M0], rank: [1, 8], shape: "batch + [m, ceil_div(n, 64), 2]"}
let:
  m: x1.shape[-1 if transposeX1 else -2]
  k: x1.shape[-2 if transposeX1 else -1]
  n: x2.shape[-2 if transposeX2 else -1]
  pairs: ceil_div(k, 64)
  batch: "broadcast(x1.shape[:-2], x2.shape[:-2])"
  by_tanh: activationType == 'gelu_tanh'
  arguments: >-
    ['MX', x1, x2, x1ScaleOptional, x2Scale, null, null, null, biasOptional, transposeX1, transposeX2, yOut, [false]]
rules:
  not-empty:
    holds: all(t == null or t.numel > 0 for t in [x1, x2, x1ScaleOptional, x2Scale, biasOptional, yOut, yScaleOut])
    says: no tensor is empty
  same-depth: {holds: "k == x2.shape[-1 if transposeX2 else -2]", says: x1 and x2 agree on k}
  scale-shapes:
    holds: >-
      all(scale.shape in [sides + [2], t.shape[:-2] + sides + [2]] for t, scale, sides in
          [[x1, x1ScaleOptional, [pairs, m] if transposeX1 else [m, pairs]],
           [x2, x2Scale, [n, pairs] if transposeX2 else [pairs, n]]])
    says: each line has a pair of scales for every 64 along k
  bias-shape:
    holds: biasOptional.shape == [n] or (len(batch) == 1 and biasOptional.shape == [batch[0], 1, n])
    when: biasOptional != null
    says: the bias has one element for each column, and for each matrix too if there is one batch axis
  no-batches:
    holds: x1.rank == 2 and x2.rank == 2
    says: there are no batches, which one table gives the scales and another does not
    witness: {x1: "[2, rows, depth]", x1.strides: "null"}
  x1-plain:
    holds: not transposeX1
    says: transposeX1 is false, as the table of shapes has it
    witness: {transposeX1: true, x1: "[depth, rows]", x1ScaleOptional: "[groups, rows, 2]"}
  x1-contiguous: {holds: x1.contiguous or is_transposed(x1), says: x1 is contiguous or transposed}
  x2-contiguous: {holds: x2.contiguous or is_transposed(x2), says: x2 is contiguous or transposed}
  scales-lie-as-operands:
    holds: >-
      all(s.contiguous if t.contiguous else s.strides == [2, 2 * s.shape[0], 1]
          for t, s in [[x1, x1ScaleOptional], [x2, x2Scale]])
    says: scales are a transposed view if their operand is, and otherwise contiguous
  tiles-no-single-line: {holds: "min(k, n) > 1", says: neither k nor n is 1}
  group-size-as-listed:
    holds: groupSize != 32
    says: groupSize is a value of the constraints, and not the 32 of the example
    witness: {groupSize: 32}
  largest-code:
    holds: dstTypeMax == 0 or (scaleAlg == 0 and 6 <= dstTypeMax <= 12)
    says: dstTypeMax is 0, or from 6 to 12 where no formula uses it
errors:
  161001: [x1-null, x2-null, x1ScaleOptional-null, x2Scale-null]
  161002: ["*-dtype", "*-format", "*-rank", not-empty, same-depth, scale-shapes, bias-shape, yOut-shape, yScaleOut-shape]
compared: [no-batches, x1-plain, group-size-as-listed]
dims: {m: m, k: k, n: n}
draw:
  rows: size()
  depth: max(size(), pick([2, 33, 64, 65, 128, 300]))
  columns: max(size(), pick([2, 32, 33, 64, 80]))
  groups: ceil_div(depth, 64)
  groupSize: pick([0, 4295032864])
  transposeX1: false
  transposeX2: chance(0.5)
  is_view: chance(0.3)
  x1: "[rows, depth]"
  x2: "[columns, depth] if transposeX2 else [depth, columns]"
  x2.strides: transposed_strides([columns, depth] if transposeX2 else [depth, columns]) if is_view else null
  x1ScaleOptional: "[rows, groups, 2]"
  x2Scale: "[columns, groups, 2] if transposeX2 else [groups, columns, 2]"
  x2Scale.strides: "[2, 2 * (columns if transposeX2 else groups), 1] if is_view else null"
  biasOptional: maybe([columns])
  dstTypeMax: pick([0, 0, 0, 6, 12]) if scaleAlg == 0 else 0
data: quant_matmul.data(arguments, ['x1ScaleOptional', 'x2Scale', null, 'biasOptional'], 0.6)
independent: {x1: -1 if transposeX1 else -2, x1ScaleOptional: -2 if transposeX1 else -3, yOut: -2, yScaleOut: -3}
kernel: quant_matmul_fused_kernel.with_gelu_in_mx(arguments, by_tanh, yOut.dtype, scaleAlg)
oracle: quant_matmul_fused.with_gelu_in_mx(arguments, by_tanh, yOut.dtype, scaleAlg)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  group-scales-swapped: specialised-path
  last-group-lost: tail
  gelu-by-sigmoid: precision
  codes-truncated: precision
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
  mx-algorithm-ignored: dispatch
  mx-padded-with-one: tail
example:  # with generated data in place of the ones
  args:
    x1: {shape: [5, 64], dtype: FLOAT8_E4M3FN}
    x2: {shape: [128, 64], dtype: FLOAT8_E4M3FN, format: FRACTAL_NZ}
    x1ScaleOptional: {shape: [5, 1, 2], dtype: FLOAT8_E8M0}
    x2Scale: {shape: [128, 1, 2], dtype: FLOAT8_E8M0}
    biasOptional: null
    transposeX1: false
    transposeX2: true
    groupSize: 4295032864
    activationType: gelu_tanh
    quantMode: mx
    roundMode: rint
    scaleAlg: 0
    dstTypeMax: 0
    yOut: {shape: [5, 128], dtype: FLOAT8_E4M3FN}
    yScaleOut: {shape: [5, 2, 2], dtype: FLOAT8_E8M0}
  result: {}
errata:
  x1.strided: The column allows views, and the notes only a transposed one.
  x2.strided: As for x1.
  x2.rank: The 4 to 8 axes that the table gives are those of the storage.
  x1ScaleOptional: Its row lets it be null, which the error table refuses and no row of dtypes has.
  x1ScaleOptional.rank: The table says 1 or 3. No mode has one axis, and the table of shapes adds those of the batch.
  yScaleOut: Its row says n / 32 pairs. The words beside it and the example have n / 64.
  groupSize: The constraints have (0, 0, 0) and (1, 1, 32), and the example passes 32, which is open.
earlier:
  "9.1": {page: null}
