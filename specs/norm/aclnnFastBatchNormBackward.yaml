format: 1
op: aclnnFastBatchNormBackward
extends: batch_norm_gradient
page: ops-nn/norm/batch_norm_grad_v3/docs/aclnnFastBatchNormBackward.md
header: aclnn_fast_batch_norm_backward.h
products: [a2]
lead: input
params:
  gradOut: {in: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  input:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], formats: [NC, NCL, NCHW, NCDHW, ND], rank: [2, 8],
     strided: true}
  weight: &vector
    {in: tensor, optional: true, like: input, formats: [ND], rank: 1, dtype: input.dtype, shape: [channels]}
  runningMean: *vector
  runningVar: *vector
  saveMean: *vector
  saveInvstd: *vector
  training: {in: bool}
  eps: {in: double}
  outputMask: {in: bool_array, length: 3}
  version: {in: int32, choices: [0, 1]}
  gradInput:
    {out: tensor, optional: true, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  gradWeight: &sum
    {out: tensor, optional: true, like: input, formats: [ND], rank: 1, dtype: input.dtype, shape: [channels]}
  gradBias: *sum
let:
  supported: "[FLOAT, FLOAT16, BF16]"
errors:
  161001: [gradOut-null, input-null, wanted-outputs-given]
  161002:
    [gradOut-dtype, input-dtype, weight-dtype, runningMean-dtype, runningVar-dtype, saveMean-dtype,
     saveInvstd-dtype, gradOut-format, input-format, weight-format, runningMean-format, runningVar-format,
     saveMean-format, saveInvstd-format, gradOut-rank, input-rank, weight-rank, runningMean-rank,
     runningVar-rank, saveMean-rank, saveInvstd-rank, "*-shape", outputMask-length, wanted-outputs-supported,
     gradOut-same-dtype, gradInput-same-dtype, "*-same-format"]
compared: [plain-above-five-axes]
independent: {"*": 0, gradOut: channel_axis, input: channel_axis, gradInput: channel_axis}
aten:
  call: >-
    native_batch_norm_backward(gradOut, input, weight, runningMean, runningVar, saveMean, saveInvstd,
                               training, eps, outputMask)
  when: channel_axis == 1 and all(outputMask) and weight is not null and input.numel > 0
kernel: channel_norm_kernel.batch_gradients(gradOut, input, channel_axis, weight, statistics, training, eps)
oracle: >-
  channel_norm_backward.batch(gradOut, input, channel_axis, weight, statistics, training, eps, outputMask,
                              true)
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
    version: 0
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
    aclnnBatchNorm puts there. Either reading passes.
  example: It passes three axes as ND, which the table gives to six to eight axes. Here they are NCL.
