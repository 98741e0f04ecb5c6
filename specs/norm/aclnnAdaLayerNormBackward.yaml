format: 1
op: aclnnAdaLayerNormBackward
extends: modulated
rename: {x: input}
page: ops-nn/norm/ada_layer_norm_grad/docs/aclnnAdaLayerNormBackward.md
header: aclnn_ada_layer_norm_backward.h
products: [a3, a2]
lead: input
params:
  gradOut: {in: tensor, like: input, dtype: input.dtype, shape: input.shape}
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [2, 8], strided: true}
  normalizedShape: {in: int_array, length: 1}
  rstd: {in: tensor, like: input, dtype: input.dtype, shape: "input.shape[:-1] + [1]", values: {min: 0}}
  mean: {in: tensor, like: input, dtype: input.dtype, shape: "input.shape[:-1] + [1]"}
  scale: &row {in: tensor, like: input, rank: [1, 8], dtype: input.dtype}
  shift: *row
  weightOptional: &affine {in: tensor, optional: true, like: input, rank: 1, shape: normalizedShape}
  biasOptional: *affine
  gradInputOut: {out: tensor, optional: true, like: input, dtype: input.dtype, shape: input.shape}
  gradScaleOut: {out: tensor, optional: true, like: scale, dtype: input.dtype, shape: scale.shape}
  gradShiftOut: {out: tensor, optional: true, like: scale, dtype: input.dtype, shape: shift.shape}
  gradWeightOut: &of-affine
    {out: tensor, optional: true, like: weightOptional, dtype: weight_dtype, shape: normalizedShape}
  gradBiasOut: *of-affine
let:
  rows: prod(input.shape[:-1])
  affine_dtypes: "[one.dtype for one in [weightOptional, biasOptional] if one is not null]"
  weight_dtype: (affine_dtypes + [input.dtype])[0]
rules:
  ends-in-normalizedShape:
    holds: "input.shape[-len(normalizedShape):] == normalizedShape"
    says: normalizedShape is the last size of the input
  mean-for-each-row: {holds: mean.numel == rows, says: mean has an element for each row}
  rstd-for-each-row: {holds: rstd.numel == rows, says: rstd has an element for each row}
  affine-pairs-with-input:
    holds: same(affine_dtypes) and all(dtype in [input.dtype, FLOAT] for dtype in affine_dtypes)
    says: weight and bias share one dtype, that of the input or FLOAT
  weight-beside-its-gradients:
    holds: weightOptional is not null or (gradWeightOut is null and gradBiasOut is null)
    says: the gradients of the weight and the bias come with the weight, whose dtype they take
    witness: {weightOptional: "null", gradWeightOut: normalizedShape}
  gradWeightOut-same-dtype:
    holds: gradWeightOut is null or gradWeightOut.dtype == weight_dtype
    when: weightOptional is not null
    says: gradWeightOut has the dtype of the weight
  gradBiasOut-same-dtype:
    holds: gradBiasOut is null or gradBiasOut.dtype == weight_dtype
    when: weightOptional is not null
    says: gradBiasOut has the dtype of the weight
  not-empty: {holds: input.numel > 0, says: no tensor is empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", affine-pairs-with-input, input-rank, gradOut-rank, mean-rank-max,
    rstd-rank-max, scale-rank, shift-rank, gradInputOut-rank-max, gradScaleOut-rank-max,
    gradShiftOut-rank-max, normalizedShape-length, ends-in-normalizedShape, gradOut-shape, "*-for-each-row",
    "*-fits", gradScaleOut-shape, gradShiftOut-shape, weightOptional-shape, biasOptional-shape]
compared: [mean-shape, rstd-shape, weight-beside-its-gradients]
draw:
  normalizedShape: "input.shape[-1:]"
  affine_dtype: pick([input.dtype, FLOAT])
  weightOptional: normalizedShape if chance(0.75) else null
  weightOptional.dtype: affine_dtype
  biasOptional.dtype: affine_dtype
  gradInputOut: input.shape if chance(0.9) else null
  gradScaleOut: scale.shape if chance(0.8) else null
  gradShiftOut: shift.shape if chance(0.8) else null
  gradWeightOut: normalizedShape if weightOptional is not null and chance(0.8) else null
  gradBiasOut: normalizedShape if weightOptional is not null and chance(0.8) else null
data: fused_norm_backward.thinned(rows, gradOut=gradOut)
kernel: fused_norm_kernel.adaptive_gradients(gradOut, input, rstd, mean, scale, weightOptional, biasOptional)
faults:
  variance-term-left-out: precision
  mean-term-left-out: precision
  means-without-weight: dispatch
  mean-misses-last-tile: tail
  last-rows-missed: tail
  partial-sums-in-16-bits: precision
  scale-gradient-without-bias: dispatch
oracle: fused_norm_backward.adaptive(gradOut, input, rstd, mean, scale, shift, weightOptional, biasOptional)
example:
  args:
    gradOut: &gradOut {shape: [2, 2, 2], dtype: FLOAT, data: [2, 3, 4, 5, 2, 3, 4, 5]}
    input: *gradOut
    normalizedShape: [2]
    rstd: {shape: [2, 2, 1], dtype: FLOAT, data: [4, 5, 6, 7]}
    mean: {shape: [2, 2, 1], dtype: FLOAT, data: [2, 3, 4, 5]}
    scale: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 2, 2]}
    shift: {shape: [2, 2], dtype: FLOAT, data: [2, 2, 1, 1]}
    weightOptional: {shape: [2], dtype: FLOAT, data: [1, 1]}
    biasOptional: {shape: [2], dtype: FLOAT, data: [0, 0]}
    gradInputOut: {shape: [2, 2, 2], dtype: FLOAT}
    gradScaleOut: {shape: [2, 2], dtype: FLOAT}
    gradShiftOut: {shape: [2, 2], dtype: FLOAT}
    gradWeightOut: {shape: [2], dtype: FLOAT}
    gradBiasOut: {shape: [2], dtype: FLOAT}
  result:
    gradInputOut: [-4, -188, -1755, -3495, -4545, -2259, -2068.5, 10.5]
    gradScaleOut: [20, 62, -52, -18]
    gradShiftOut: [6, 8, 6, 8]
    gradWeightOut: [-116, 70]
    gradBiasOut: [30, 40]
errata:
  order: The table lists mean before rstd. The prototype and the example have rstd first.
earlier:
  "9.0": {page: null}
