# The gradient of an adaptive maximum. A spec says under `let` how many `pooled_axes` it has.
format: 1
extends: aclnn
params:
  gradOutput: {values: {summed: "gradOutput.numel // max(self.numel, 1)"}}
  indices: {values: {index_below: prod(plane), duplicates: true}}
let:
  plane: self.shape[-pooled_axes:]
  counts: gradOutput.shape[-pooled_axes:]
rules:
  same-leading-axes:
    holds: gradOutput.shape[:-pooled_axes] == self.shape[:-pooled_axes]
    says: gradOutput has the rank, N and C of self
  not-empty: {holds: self.numel > 0 and gradOutput.numel > 0, says: neither self nor gradOutput is empty}
  plane-fits-int32:
    holds: prod(plane) < 2**31
    says: a plane of self has fewer than 2^31 elements
    witness:
      self: "[1] * (lead.rank - 2) + [65536, 32768]"
      gradOutput: "[1] * lead.rank"
  uneven-within-2p24:
    holds: max(self.numel, gradOutput.numel) <= 2**24
    when: any(m > 0 and n % m != 0 for n, m in zip(plane, counts))
    says: unless the windows divide each axis evenly, no tensor has over 2^24 elements
    witness:
      self: "[1] * (lead.rank - 2) + [4097, 4097]"
      gradOutput: "[1] * (lead.rank - 2) + [2, 2]"
draw:
  gradOutput: >-
    self.shape[:-pooled_axes] + ([1] * pooled_axes if chance(0.15) else [resized(n) for n in plane])
data: adaptive_pool.pooled_indices(self, counts)
