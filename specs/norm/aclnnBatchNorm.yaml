format: 1
op: aclnnBatchNorm
extends: aclnn
page: ops-nn/norm/batch_norm_v3/docs/aclnnBatchNorm.md
header: aclnn_batch_norm.h
products: [950, a3, a2, 310p, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 310p, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NC, NCL, NCHW, NHWC, NCDHW, NDHWC, ND]
    except: {310p 910: [BF16], a3 a2 310p 910: [NHWC, NDHWC]}
    rank: [2, 8]
    strided: true
    values: {averaged: "input.numel // max(channels, 1)"}
  weight: &affine {in: tensor, optional: true, like: input, formats: [ND], rank: 1, shape: [channels]}
  bias: *affine
  runningMean: {inout: tensor, optional: true, like: input, formats: [ND], rank: 1, shape: [channels]}
  runningVar:
    {inout: tensor, optional: true, like: input, formats: [ND], rank: 1, shape: [channels], values: {min: 0}}
  training: {in: bool}
  momentum: {in: double}
  eps: {in: double}
  output: {out: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  saveMean: &saved {out: tensor, like: input, formats: [ND], rank: 1}
  saveInvstd: *saved
let:
  channel_axis: -1 if input.format in [NHWC, NDHWC] else 1
  channels: input.shape[channel_axis]
  supported: "[FLOAT, FLOAT16] + [BF16] * (product not in ['310p', '910'])"
rules:
  format-fits-rank:
    holds: >-
      [input.format, input.rank] in [[NC, 2], [NCL, 3], [NCHW, 4], [NHWC, 4], [NCDHW, 5], [NDHWC, 5]]
    when: input.format != ND
    says: input has one axis for each letter of its format
  plain-above-five-axes:
    holds: input.rank > 5
    when: input.format == ND
    says: an ND input has six to eight axes
  saveMean-null: {holds: saveMean is not null, when: training, says: saveMean is not null in training}
  saveInvstd-null: {holds: saveInvstd is not null, when: training, says: saveInvstd is not null in training}
  saveMean-dtype:
    {holds: saveMean.dtype in supported, when: training, says: saveMean has a supported dtype in training}
  saveMean-format: {holds: saveMean.format == ND, when: training, says: saveMean is ND in training}
  saveMean-rank-min: {holds: saveMean.rank >= 1, when: training, says: saveMean has an axis in training}
  saveMean-rank-max: {holds: saveMean.rank <= 1, when: training, says: saveMean has one axis in training}
  saveInvstd-dtype:
    {holds: saveInvstd.dtype in supported, when: training, says: saveInvstd has a supported dtype in training}
  saveInvstd-format: {holds: saveInvstd.format == ND, when: training, says: saveInvstd is ND in training}
  saveInvstd-rank-min: {holds: saveInvstd.rank >= 1, when: training, says: saveInvstd has an axis in training}
  saveInvstd-rank-max:
    {holds: saveInvstd.rank <= 1, when: training, says: saveInvstd has one axis in training}
  saveMean-shape:
    {holds: "saveMean.shape == [channels]", when: training, says: saveMean has one element a channel}
  saveInvstd-shape:
    {holds: "saveInvstd.shape == [channels]", when: training, says: saveInvstd has one element a channel}
  saved-in-inference:
    holds: >-
      all(saved is not null and saved.shape == [channels] and saved.dtype in supported and saved.format == ND
          for saved in [saveMean, saveInvstd])
    when: not training
    says: inference is given saveMean and saveInvstd as training is
  running-in-inference:
    holds: runningMean is not null and runningVar is not null
    when: not training
    says: inference is given runningMean and runningVar
  statistics-share-a-dtype:
    holds: same([one.dtype for one in [runningMean, runningVar, saveMean, saveInvstd] if one is not null])
    says: the running and the saved statistics have one dtype
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", output-same-format]
compared: [plain-above-five-axes, saved-in-inference, statistics-share-a-dtype]
dims:
  batch: input.shape[0]
  channels: channels
  columns: prod(removed(input.shape, channel_axis)[1:])
draw:
  runningMean: "maybe([channels]) if training else [channels]"
  runningVar: "maybe([channels]) if training else [channels]"
  saveMean: [channels]
  saveInvstd: [channels]
  runningMean.dtype: dtype_of('saveMean')
  runningVar.dtype: dtype_of('saveMean')
  saveInvstd.dtype: dtype_of('saveMean')
  momentum: pick([0.1, 0.1, 0.01, 0.9, 0.25, 0, 1])
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
sample: norm.sample_batch(lead.format, lead.rank)
independent: {"*": 0, input: channel_axis, output: channel_axis}
aten:  # which has the channels on axis 1, and saves statistics in training only
  - call: &native native_batch_norm(input, weight, bias, runningMean, runningVar, training, momentum, eps)
    when: channel_axis == 1 and not training
    gives: [output]
  - {call: *native, when: channel_axis == 1 and product == '950', gives: [output, saveMean, saveInvstd]}
  # The other products save the variance in saveInvstd.
  - {call: *native, when: channel_axis == 1, gives: [output, saveMean]}
oracle: >-
  norm.batch(input, channel_axis, weight, bias, runningMean, runningVar, training, momentum, eps,
  product == '950')
errata:
  dtypes: The page does not say that the statistics may differ in dtype. Such calls are open.
  runningMean: >-
    The table lists the running statistics as inputs, but momentum updates them in training. The page has no
    formula: momentum may weigh the new statistic or the old, and the variance may divide by n or n - 1.
  optional: >-
    The error row on null pointers names all of them, but the table calls four optional. Those may be null.
  example: It passes three axes as ND, which the table gives to six to eight axes. Such calls are open.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "8.5":
    products: [950, a3, a2]
    # The column of formats has these two, but the note that pairs formats with ranks does not.
    params: {input output: {unclear: {"950": [NHWC, NDHWC]}}}
    compared: [plain-above-five-axes, saved-in-inference, statistics-share-a-dtype, "*-unclear"]
