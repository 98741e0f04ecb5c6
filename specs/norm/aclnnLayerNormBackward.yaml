format: 1
op: aclnnLayerNormBackward
extends: norm_gradient
rename: {x: input, dy: gradOut}
page: ops-nn/norm/layer_norm_grad_v3/docs/aclnnLayerNormBackward.md
header: aclnn_layer_norm_backward.h
products: [950, a3, a2, 310p, 910]
lead: input
params:
  gradOut: {in: tensor, like: input, dtype: input.dtype, shape: input.shape}
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [1, 8], strided: true}
  normalizedShape: {in: int_array, length: [1, 8]}
  mean: {in: tensor, like: input, shape: statistic_shape}
  rstd: {in: tensor, like: input, dtype: mean.dtype, shape: statistic_shape}
  weightOptional:
    {in: tensor, optional: true, like: input, shape: normalizedShape,
     values: {averaged: "min(columns, 2048)"}}
  biasOptional: {in: tensor, optional: true, like: input, shape: normalizedShape}
  outputMask: {in: bool_array, length: 3}
  gradInputOut: {out: tensor, optional: true, like: input, dtype: input.dtype, shape: input.shape}
  gradWeightOut: &affine
    {out: tensor, optional: true, like: input, dtype: weight_dtype, shape: normalizedShape}
  gradBiasOut: *affine
let:
  axes: normalizedShape
  statistic_shape: "input.shape[:kept] + [1] * len(axes)"
  affine_dtypes: "[tensor.dtype for tensor in [weightOptional, biasOptional] if tensor is not null]"
  weight_dtype: input.dtype if weightOptional is null else weightOptional.dtype
rules:
  mean-for-each-row: {holds: mean.numel == rows, says: mean has an element for each row}
  statistics-as-wide: {holds: item_size(mean) >= item_size(input), says: mean has as many bits as input}
  affine-dtype:
    holds: same(affine_dtypes) and all(dtype in [input.dtype, FLOAT] for dtype in affine_dtypes)
    says: weight and bias share one dtype, that of input or FLOAT
  not-empty: {holds: input.numel > 0, says: input is not empty}
  wanted-outputs-given:
    holds: >-
      all(one is not null or not wanted
          for one, wanted in zip([gradInputOut, gradWeightOut, gradBiasOut], outputMask))
    says: each output that the mask asks for is given
  wanted-outputs-in-range:
    holds: >-
      all(one is null or 1 <= one.rank <= 8 or not wanted
          for one, wanted in zip([gradInputOut, gradWeightOut, gradBiasOut], outputMask))
    says: each output that the mask asks for has 1 to 8 axes
  gradWeightOut-same-dtype:
    holds: gradWeightOut is null or gradWeightOut.dtype == weight_dtype
    says: gradWeightOut has the dtype of the weight
    # torch_npu asks for both in FLOAT.
    witness:
      {input.dtype: FLOAT16, affine_dtype: FLOAT16, gradWeightOut.dtype: FLOAT, gradBiasOut.dtype: FLOAT}
errors:
  161001: ["*-null", wanted-outputs-given]
  161002:
    [gradOut-dtype, input-dtype, mean-dtype, rstd-dtype, weightOptional-dtype, biasOptional-dtype,
     gradOut-shape, weightOptional-shape, biasOptional-shape, "*-for-each-row", ends-in-normalised-axes,
     "*-length", gradOut-rank, input-rank, mean-rank, rstd-rank, weightOptional-rank, biasOptional-rank,
     wanted-outputs-in-range]
compared: [mean-shape, rstd-shape, gradWeightOut-same-dtype, gradBiasOut-same-dtype]
draw:
  normalizedShape: "input.shape[-pick([1, between(1, input.rank)]):]"
  mean.dtype: pick([input.dtype, FLOAT])
  affine_dtype: pick([input.dtype, input.dtype, FLOAT])
  weightOptional.dtype: affine_dtype
  biasOptional.dtype: affine_dtype
  wanted: pick([7, 7, 7, 7, 3, 3, 1, 1, 2, 4, 5, 6]) if chance(0.98) else 0
  outputMask: "[wanted // bit % 2 == 1 for bit in [1, 2, 4]]"
  gradInputOut: input.shape if outputMask[0] or chance(0.3) else null
  gradWeightOut: normalizedShape if outputMask[1] or chance(0.3) else null
  gradBiasOut: normalizedShape if outputMask[2] or chance(0.3) else null
data: norm_backward.exact_over_rows(gradOut, rstd, input=input, mean=mean)
independent: range(-input.rank, -len(axes))
aten:
  call: native_layer_norm_backward(gradOut, input, axes, mean, rstd, weightOptional, biasOptional, outputMask)
  when: all(outputMask) and len(affine_dtypes) == 2
kernel: norm_backward_kernel.gradients(gradOut, input, mean, rstd, weightOptional, outputMask)
faults:
  mean-term-left-out: precision
  bias-gradient-weighted: dispatch
  bias-gradient-needs-weights: specialised-path
oracle: norm_backward.layer(gradOut, input, axes, mean, rstd, weightOptional, outputMask)
example:
  args:
    gradOut: &rows {shape: [2, 2], dtype: FLOAT, data: [2, 3, 4, 5]}
    input: *rows
    normalizedShape: [2]
    mean: {shape: [2, 1], dtype: FLOAT, data: [2, 3]}
    rstd: {shape: [2, 1], dtype: FLOAT, data: [4, 5]}
    weightOptional: {shape: [2], dtype: FLOAT, data: [1, 1]}
    biasOptional: {shape: [2], dtype: FLOAT, data: [0, 0]}
    outputMask: [true, true, true]
    gradInputOut: {shape: [2, 2], dtype: FLOAT}
    gradWeightOut: {shape: [2], dtype: FLOAT}
    gradBiasOut: {shape: [2], dtype: FLOAT}
  result: {gradInputOut: [-2, -94, -877.5, -1747.5], gradWeightOut: [20, 62], gradBiasOut: [6, 8]}
earlier:
  "8.5": {products: [950, a3, a2]}
