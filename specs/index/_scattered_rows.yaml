# Each element of `indices` names a slice along the first axis of `varRef`, which meets a slice of `updates`.
format: 1
extends: aclnn
params:
  varRef: {dims: [rows, columns...]}
  indices: {dims: [indices...], values: {index_below: "varRef.shape[0]", unique_over: range(indices.rank)}}
let:
  slices: indices.shape + varRef.shape[1:]
  # An element of varRef, and about as many updates as may meet it.
  meeting: 3 + 2 * updates.numel // max(varRef.numel, 1)
rules:
  places-to-name:
    holds: varRef.shape[0] > 0
    when: indices.numel > 0
    says: varRef has a slice for the indices to name
draw:
  outer: "[between(1, 2) for _ in range(min(pick([0, 0, 0, 1, 2, 7]), 8 - varRef.rank))]"
  indices: outer + [resized(varRef.shape[0])]
