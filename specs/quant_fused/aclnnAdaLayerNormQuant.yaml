format: 1
op: aclnnAdaLayerNormQuant
extends: quantised_layer_norm
page: ops-nn/norm/ada_layer_norm_quant/docs/aclnnAdaLayerNormQuant.md
header: aclnn_ada_layer_norm_quant.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 8], strided: true, values: {averaged: "x.shape[-1]"}}
  scale: {in: tensor, like: x, rank: [1, 8], dtype: x.dtype}
  shift: {in: tensor, like: scale, dtype: x.dtype}
  weightOptional: {in: tensor, optional: true, like: x, rank: 1, dtype: x.dtype, shape: "x.shape[-1:]"}
  biasOptional: {in: tensor, optional: true, like: weightOptional, dtype: x.dtype, shape: "x.shape[-1:]"}
  smoothScalesOptional:
    in: tensor
    optional: true
    like: weightOptional
    dtype: x.dtype
    shape: "x.shape[-1:]"
  epsilon: {in: double}
  quantMode: {in: string, choices: [dynamic]}
  out:
    out: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}
    rank: [2, 8]
    strided: true
    shape: x.shape
  quantScale: {out: tensor, dtypes: [FLOAT], rank: [1, 7], strided: true, shape: "x.shape[:-1]"}
  quantOffsetOptional: {out: tensor, optional: true, like: x, rank: [1, 7]}
let:
  source: x
  reduced_size: x.shape[-1]
  inputs: "[x, scale, shift, weightOptional, biasOptional, smoothScalesOptional]"
  batch_shapes: "[removed(x.shape, -2), replaced(x.shape, -2, 1)]"
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  scale-for-each-batch:
    holds: scale.shape in batch_shapes
    says: "scale has the shape of x without its last axis but one, or with 1 there"
  shift-for-each-batch:
    holds: shift.shape in batch_shapes
    says: "shift has the shape of x without its last axis but one, or with 1 there"
  no-offset:
    holds: quantOffsetOptional is null
    says: quantOffsetOptional is null
    witness: {quantOffsetOptional: "x.shape[:-1]"}
untestable:
  "quantOffsetOptional-[dfr]*": any quantOffsetOptional is refused
errors:
  161001: [x-null, scale-null, shift-null, out-null, quantScale-null]
  161002: ["*-dtype", "*-same-dtype", "*-format", quantMode-choice, no-offset, "*-rank", "*-shape",
           scale-for-each-batch, shift-for-each-batch]
dims:
  batch: prod(x.shape[:-2])
draw:
  scale: pick(batch_shapes)
  shift: scale.shape if chance(0.8) else pick(batch_shapes)
  quantOffsetOptional: "null"
independent:
  - {x: &batch range(x.rank - 2), scale: *batch, shift: *batch, out: *batch, quantScale: *batch}
  - {x: -2, out: -2, quantScale: -1}
oracle: quantised_layer_norm.adaptive(inputs, epsilon, out.dtype)
kernel: quantised_layer_norm_kernel.adaptive(inputs, epsilon, out.dtype)
faults:
  scale-of-first-batch: stale-state
  one-not-added: dispatch
  smoothing-in-16-bits: precision
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
example:
  args:  # without the page's data, which is constant
    x: {shape: [2, 4, 8], dtype: FLOAT16}
    scale: {shape: [2, 8], dtype: FLOAT16}
    shift: {shape: [2, 8], dtype: FLOAT16}
    weightOptional: &row {shape: [8], dtype: FLOAT16}
    biasOptional: *row
    smoothScalesOptional: *row
    epsilon: 1.0e-5
    quantMode: dynamic
    out: {shape: [2, 4, 8], dtype: INT8}
    quantScale: {shape: [2, 4], dtype: FLOAT}
    quantOffsetOptional: null
  result: {}
errata:
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
earlier:
  "8.5": {products: [a3, a2]}
