format: 1
op: aclnnBatchNormBackward
extends: batch_norm_gradient
page: ops-nn/norm/batch_norm_grad_v3/docs/aclnnBatchNormBackward.md
header: aclnn_batch_norm_backward.h
products: [950, a3, a2, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 910]
lead: input
params:
  gradOut: {in: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NC, NCL, NCHW, NHWC, NCDHW, NDHWC, ND]
    except: {910: [BF16], a3 a2 910: [NHWC, NDHWC]}
    rank: [2, 8]
    strided: true
  weight: &vector {in: tensor, optional: true, like: input, formats: [ND], rank: 1, shape: [channels]}
  runningMean: *vector
  runningVar: *vector
  saveMean: *vector
  saveInvstd: *vector
  training: {in: bool}
  eps: {in: double}
  outputMask: {in: bool_array, length: 3}
  gradInput:
    {out: tensor, optional: true, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  gradWeight: &sum {out: tensor, optional: true, like: input, formats: [ND], rank: 1, shape: [channels]}
  gradBias: *sum
let:
  supported: "[FLOAT, FLOAT16] + [BF16] * (product != '910')"
  vectors: "[one for one in [weight, runningMean, runningVar, saveMean, saveInvstd] if one is not null]"
  sums: "[one for one in [gradWeight, gradBias] if one is not null]"
  saved_shapes: "[[channels]] if training else [[channels], [0]]"
rules:
  saveMean-shape:
    holds: saveMean is null or saveMean.shape in saved_shapes
    says: saveMean has an element for each channel, or none in inference
  saveInvstd-shape:
    holds: saveInvstd is null or saveInvstd.shape in saved_shapes
    says: saveInvstd has an element for each channel, or none in inference
  one-dtype-for-all:
    holds: all(one.dtype == gradOut.dtype for one in vectors + sums)
    products: [a3, a2, 910]
    says: every tensor has the dtype of gradOut
  dtypes-go-together:
    holds: >-
      all(one.dtype in [gradOut.dtype, FLOAT] for one in vectors) and
      all(one.dtype in [(gradOut if weight is null else weight).dtype, FLOAT] for one in sums) and
      all(same([one.dtype for one in pair if one is not null])
          for pair in [[runningMean, runningVar], [saveMean, saveInvstd]])
    products: [950]
    says: each pair of statistics, the weight and its gradient have the dtype of what they go with, or FLOAT
  sums-share-a-dtype:
    {holds: "same([one.dtype for one in sums])", products: [950], says: gradWeight and gradBias share a dtype}
errors:
  161001: [gradOut-null, input-null, wanted-outputs-given]
  161002:
    [gradOut-dtype, input-dtype, weight-dtype, runningMean-dtype, runningVar-dtype, saveMean-dtype,
     saveInvstd-dtype, gradOut-format, input-format, weight-format, runningMean-format, runningVar-format,
     saveMean-format, saveInvstd-format, gradOut-rank, input-rank, weight-rank, runningMean-rank,
     runningVar-rank, saveMean-rank, saveInvstd-rank, "*-shape", outputMask-length, wanted-outputs-supported,
     gradOut-same-dtype, gradInput-same-dtype, "*-same-format"]
compared: [plain-above-five-axes, one-dtype-for-all]
draw:
  saveMean: "[channels] if training else maybe(pick([[channels], [0]]))"
  widths: "[input.dtype, FLOAT] if product == '950' else [input.dtype]"
  weight.dtype: pick(widths)
  running_dtype: pick(widths)
  runningMean.dtype: running_dtype
  runningVar.dtype: running_dtype
  saved_dtype: pick(widths)
  saveMean.dtype: saved_dtype
  saveInvstd.dtype: saved_dtype
  sum_dtype: pick(widths if weight is null or weight.dtype != FLOAT else [FLOAT])
  gradWeight.dtype: sum_dtype
  gradBias.dtype: sum_dtype
independent: {"*": 0, gradOut: channel_axis, input: channel_axis, gradInput: channel_axis}
aten:
  call: >-
    native_batch_norm_backward(gradOut, input, weight, runningMean, runningVar, saveMean, saveInvstd,
                               training, eps, outputMask)
  when: channel_axis == 1 and all(outputMask) and weight is not null and input.numel > 0
kernel: channel_norm_kernel.batch_gradients(gradOut, input, channel_axis, weight, statistics, training, eps)
oracle: >-
  channel_norm_backward.batch(gradOut, input, channel_axis, weight, statistics, training, eps, outputMask,
                              product != '950')
example:
  args:
    gradOut: {shape: [1, 2, 4], dtype: FLOAT, format: NCL, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    input: {shape: [1, 2, 4], dtype: FLOAT, format: NCL, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    weight: {shape: [2], dtype: FLOAT, data: [1, 1]}
    runningMean: {shape: [2], dtype: FLOAT, data: [0, 0]}
    runningVar: {shape: [2], dtype: FLOAT, data: [1, 1]}
    saveMean: {shape: [2], dtype: FLOAT, data: [0, 0]}
    saveInvstd: {shape: [2], dtype: FLOAT, data: [1, 1]}
    training: true
    eps: 1.0e-05
    outputMask: [true, true, true]
    gradInput: {shape: [1, 2, 4], dtype: FLOAT, format: NCL}
    gradWeight: {shape: [2], dtype: FLOAT}
    gradBias: {shape: [2], dtype: FLOAT}
  result:
    gradInput: [-1.5, -4, -6.5, -9, -127.5, -158, -188.5, -219]
    gradWeight: [14, 126]
    gradBias: [6, 22]
errata:
  saveInvstd: >-
    The table calls it the inverse deviation, and the formula has a saved variance, which is what
    aclnnBatchNorm puts there except on 950. Where it does, either reading passes.
  example: It passes three axes as ND, which the table gives to six to eight axes. Here they are NCL.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0":
    rules: {sums-share-a-dtype: null}
  "8.5":
    let: {saved_shapes: '[[channels]]'}
    rules:
      saveMean-shape: {says: saveMean has an element for each channel}
      saveInvstd-shape: {says: saveInvstd has an element for each channel}
    draw: {saveMean: '[channels] if training else maybe([channels])'}
    products: [a3, a2]
