# Attention scores `x`, as [batch, heads, queries, keys], with a `mask` that batches or heads may share.
format: 1
extends: aclnn
params:
  x: {dims: [batch, heads, queries, keys]}
rules:
  row-in-range:
    holds: 0 < x.shape[3] <= 4096
    says: the last axis has 1 to 4096 elements
    witness: {x: "[1, 2, 2, 4097]"}
  mask-stretches:
    holds: broadcasts(mask.shape, x.shape) and broadcast(mask.shape, x.shape) == x.shape
    says: the mask broadcasts to the shape of the scores
  mask-has-whole-planes:
    holds: "mask.shape[-2:] == x.shape[-2:]"
    says: the mask has the last two sizes of the scores
    witness: {x: "[2, 2, 3, 8]", mask: "[2, 1, 1, 8]"}
  mask-is-given: {holds: not fixTriuMask, says: the operator is not asked to make the mask}
  some-rows: {holds: "prod(x.shape[:3]) > 0", says: "there are rows, as the page says nothing of none"}
compared: [mask-has-whole-planes, some-rows]
draw:
  keys: size(1, 4096)
  # Every longer aim ends at the limit, which leaves no tail.
  x: "shape(3) + [keys - (pick([0, 0, 1, 37, 1001, 2043]) if keys == 4096 else 0)]"
  mask: "[pick([1, n]) for n in x.shape[:2]] + x.shape[2:]"
  scale: pick([1, 1, 0.125, 0.08838834764831845, 0.5, 2, -1, 0])
  fixTriuMask: "false"
faults:
  mask-inverted: dispatch
  mask-of-first-batch: specialised-path
  mask-of-first-head: specialised-path
  sum-misses-last-tile: tail
