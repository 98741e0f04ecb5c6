# The gradient of an adaptive mean. A spec says under `let` how many `pooled_axes` it has.
format: 1
extends: aclnn
params:
  gradOutput:
    values:
      divided: self.numel // max(gradOutput.numel, 1)
      summed: gradOutput.numel // max(self.numel, 1)
rules:
  same-leading-axes:
    holds: gradOutput.shape[:-pooled_axes] == self.shape[:-pooled_axes]
    says: gradOutput has the rank, N and C of self
draw:
  gradOutput: >-
    self.shape[:-pooled_axes]
    + ([1] * pooled_axes if chance(0.15) else [resized(n) for n in self.shape[-pooled_axes:]])
