# PReLU or its gradient: `weight` has one slope, or one for each channel of `self`.
format: 1
extends: aclnn
params:
  self: {values: {points: [0]}}
let:
  channels: self.shape[1] if self.rank > 1 else 1
  by_channel: "[channels if axis == 1 else 1 for axis in range(self.rank)]"
rules:
  weight-count:
    holds: weight.numel in [1, channels]
    says: weight has one element, or one for each channel
dims:
  batch: prod(self.shape[:1])
  channels: channels
  plane: prod(self.shape[2:])
