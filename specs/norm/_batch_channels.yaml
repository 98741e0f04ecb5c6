# A part of a batch norm of `input`, whose channels are on axis 1 in every format.
format: 1
extends: aclnn
let:
  channels: input.shape[1]
  count: input.numel // max(channels, 1)
  axes_fit_format: "[input.format, input.rank] in [[NC, 2], [NCL, 3], [NCHW, 4], [NCDHW, 5]]"
dims:
  batch: input.shape[0]
  channels: channels
  columns: prod(input.shape[2:])
with:
  eps:
    rules:
      eps-not-negative: {holds: not eps < 0, says: eps is not negative}
    draw:
      eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
