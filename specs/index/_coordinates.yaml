# The last axis of `indices` holds a coordinate for each of the first axes of `self`, and so names a slice.
format: 1
extends: aclnn
params:
  indices: {values: {index_below: "max(self.shape[:depth])"}}
let:
  depth: indices.shape[-1]
  slices: indices.shape[:-1] + self.shape[depth:]
rules:
  some-coordinate: {holds: depth > 0, says: the last axis of indices is not empty}
  depth-within-rank:
    holds: depth <= self.rank
    says: the last axis of indices has no more elements than the indexed tensor has axes
  places-to-name:
    holds: 0 not in self.shape[:depth]
    when: indices.numel > 0
    says: the indexed tensor has a position for the indices to name
dims:
  rows: prod(self.shape[:depth])
  columns: prod(self.shape[depth:])
  indices: prod(indices.shape[:-1])
draw:
  named: min(pick([1, 1, 2, 2, 3, between(1, 8)]), max(self.rank, 1))
  outer: "[between(1, 2) for _ in range(min(pick([0, 0, 0, 1, 2, 6]), 7 - self.rank + named))]"
  indices: "[named] if chance(0.08) else outer + [resized(prod(self.shape[:named])), named]"
