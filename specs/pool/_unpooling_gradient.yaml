# The gradient of unpooling, a gather within each plane. A spec says under `let` how many `axes` a plane has.
format: 1
extends: aclnn
params:
  indices: {values: {index_below: prod(outputSize), unique_over: "[-1 - axis for axis in range(axes)]"}}
rules:
  same-rank: {holds: gradOutput.rank == self.rank, says: gradOutput has the rank of self}
  same-leading-axes:
    holds: gradOutput.shape[:-axes] == self.shape[:-axes]
    says: gradOutput has the N and C of self
  gradOutput-has-outputSize:
    holds: gradOutput.shape[-axes:] == outputSize
    says: the last axes of gradOutput are outputSize
