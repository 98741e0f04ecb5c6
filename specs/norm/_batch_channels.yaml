# A part of a batch norm of `input`, whose channels are on axis 1 unless its format has them last.
format: 1
extends: aclnn
let:
  channel_axis: -1 if input.format in [NHWC, NDHWC] else 1
  channels: input.shape[channel_axis]
  count: input.numel // max(channels, 1)
  axes_fit_format: >-
    [input.format, input.rank] in [[NC, 2], [NCL, 3], [NCHW, 4], [NHWC, 4], [NCDHW, 5], [NDHWC, 5]]
dims:
  batch: input.shape[0]
  channels: channels
  columns: prod(removed(input.shape, channel_axis)[1:])
with:
  eps:
    rules:
      eps-not-negative: {holds: not eps < 0, says: eps is not negative}
    draw:
      eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
