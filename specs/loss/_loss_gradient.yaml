# A gradient of a loss between the broadcast elements of `self` and `target`, from that of the loss.
format: 1
extends: aclnn
params:
  gradOutput: {values: {divided: prod(whole) if reduction % 2 else null}}
let:
  pair: broadcast(self.shape, target.shape)
  whole: broadcast(gradOutput.shape, self.shape, target.shape)
  computed: promote(gradOutput, self, target)
rules:
  shapes-broadcast:
    holds: broadcasts(gradOutput.shape, self.shape, target.shape)
    says: the gradient, self and target broadcast
compared: ["*-rank-min"]
dims:
  rows: prod(whole[:-1])
  columns: whole[-1] if whole else 1
draw:
  # Any input may be the one that is stretched.
  wider: "[2] * (self.rank < 8 and chance(0.1)) + [n if n != 1 else pick([1, 1, 3]) for n in self.shape]"
  target: broadcastable(wider) or [1]
  gradOutput: "[1] if reduction and chance(0.5) else broadcastable(wider) or [1]"
