# SwiGLU or its gradient along the last axis of `x`, with a limit, and a weight and a group for each row.
format: 1
extends: aclnn
params:
  x: {values: {points: "[*gate_points(), edge, -edge]", often: "[edge, -edge, edge + 1, 0.5]"}}
  groupIndexOptional: {dims: [groups]}
let:
  halved: x.shape[:-1] + [x.shape[-1] // 2]
  tokens: prod(x.shape[:-1])
  edge: clampLimit if 0 < clampLimit < inf else 2
rules:
  even-axis: {holds: "x.shape[-1] % 2 == 0", says: the last axis of x has an even size}
  has-groups:
    holds: groupIndexOptional is null or groupIndexOptional.numel > 0
    says: groupIndexOptional is not empty
dims:
  rows: tokens
  columns: x.shape[-1] // 2
draw:
  half: shape(max(lead.rank, 1))
  x: half[:-1] + [2 * half[-1]]
  groups: size(1, 1024)
  groupIndexOptional: "[groups] if groups > 9 or chance(0.4) else null"
data: gated.any_sizes_of_groups(groupIndexOptional, tokens)
faults:
  halves-swapped: dispatch
  last-tile-keeps-second-half: tail
  linear-not-limited-below: special-values
  weights-of-first-tile: buffer-budget
  later-groups-dropped: buffer-budget
  groups-read-as-ends: specialised-path
allows:
  crash-on-one-element: {says: the input has an axis of even size}
