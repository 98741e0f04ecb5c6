# The gradients of a batch norm of `input`, for those outputs that `outputMask` asks for. The operator gives
# the dtypes and formats that they may have as `supported` and `formats` under `let`.
format: 1
extends: aclnn
params:
  runningVar: {values: {min: 0}}
  saveInvstd: {values: {min: 0}}
let:
  channel_axis: -1 if input.format in [NHWC, NDHWC] else 1
  channels: input.shape[channel_axis]
  statistics: "[saveMean, saveInvstd] if training else [runningMean, runningVar]"
  wanted: "[one for one, asked in zip([gradInput, gradWeight, gradBias], outputMask) if asked]"
  wanted_sums: "[one for one, asked in zip([gradWeight, gradBias], outputMask[1:]) if asked]"
rules:
  format-fits-rank:
    holds: >-
      [input.format, input.rank] in [[NC, 2], [NCL, 3], [NCHW, 4], [NHWC, 4], [NCDHW, 5], [NDHWC, 5]]
    when: input.format != ND
    says: input has one axis for each letter of its format
  plain-above-five-axes:
    {holds: input.rank > 5, when: input.format == ND, says: an ND input has six to eight axes}
  statistics-given:
    holds: all(one is not null for one in statistics)
    says: training is given the saved statistics, and inference the running ones
  wanted-outputs-given:
    {holds: all(one is not null for one in wanted), says: each output that the mask asks for is given}
  wanted-outputs-supported:
    holds: >-
      all(one.dtype in supported for one in wanted) and
      all(one.format == ND and one.rank == 1 for one in wanted_sums)
    says: each output that the mask asks for has a supported dtype, format and rank
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
dims:
  batch: input.shape[0]
  channels: channels
  columns: prod(removed(input.shape, channel_axis)[1:])
draw:
  runningMean: "maybe([channels]) if training else [channels]"
  runningVar: null if runningMean is null else [channels]
  saveMean: "[channels] if training else maybe([channels])"
  saveInvstd: null if saveMean is null else saveMean.shape
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
  asked: pick([7, 7, 7, 7, 3, 3, 1, 1, 2, 4, 5, 6]) if chance(0.98) else 0
  outputMask: "[asked // bit % 2 == 1 for bit in [1, 2, 4]]"
  gradInput: input.shape if outputMask[0] or chance(0.3) else null
  gradWeight: "[channels] if outputMask[1] or chance(0.3) else null"
  gradBias: "[channels] if outputMask[2] or chance(0.3) else null"
sample: norm.sample_batch(lead.format, lead.rank)
data: channel_norm_backward.thinned('gradOut', gradOut, channel_axis)
faults:
  mean-term-left-out: precision
  variance-term-left-out: precision
  inference-as-training: dispatch
  weight-gradient-unscaled: dispatch
  epsilon-outside-root: precision
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
