# Binary cross entropy of `self` and labels under `target`, or a gradient of it. Weights broadcast to `self`.
format: 1
extends: aclnn
params:
  target: {values: {min: 0, max: 1, often: [0, 1]}}
dims:
  rows: prod(self.shape[:-1])
  columns: self.shape[-1] if self.rank else 1
with:
  gradOutput:
    params:
      gradOutput: {values: {divided: self.numel if reduction == 1 else null}}
    rules:
      gradOutput-broadcasts:
        holds: >-
          broadcasts(gradOutput.shape, self.shape) and broadcast(gradOutput.shape, self.shape) == self.shape
        says: gradOutput broadcasts to self
    draw:
      gradOutput: "[1] if reduction and chance(0.5) else broadcastable(self.shape) or [1]"
  weightOptional:
    params:
      weightOptional: {values: {min: 0}}
    rules:
      weightOptional-broadcasts:
        holds: >-
          broadcasts(weightOptional.shape, self.shape) and
          broadcast(weightOptional.shape, self.shape) == self.shape
        when: weightOptional is not null
        says: weightOptional broadcasts to self
    draw:
      weightOptional: maybe(broadcastable(self.shape) or [1])
  posWeightOptional:
    params:
      posWeightOptional: {values: {min: 0}}
    rules:
      posWeightOptional-broadcasts:
        holds: >-
          broadcasts(posWeightOptional.shape, self.shape) and
          broadcast(posWeightOptional.shape, self.shape) == self.shape
        when: posWeightOptional is not null
        says: posWeightOptional broadcasts to self
    draw:
      posWeightOptional: "maybe(pick([self.shape[-1:], broadcastable(self.shape)]) or [1])"
