# `mask` selects elements of `selfRef`, to which it broadcasts.
format: 1
extends: aclnn
params:
  selfRef: {dims: [rows..., columns]}
rules:
  shapes-broadcast: {holds: "broadcasts(mask.shape, selfRef.shape)", says: mask and selfRef broadcast}
  mask-within-self:
    holds: broadcast(mask.shape, selfRef.shape) == selfRef.shape
    when: broadcasts(mask.shape, selfRef.shape)
    says: broadcasting leaves the shape of selfRef as it is
    witness: {selfRef: "[3, 1]", mask: "[3, 2]"}
draw:
  mask: broadcastable(selfRef.shape)
