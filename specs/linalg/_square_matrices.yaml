# A batch of square matrices in `self`.
format: 1
extends: aclnn
params:
  self: {dims: [batch..., _, n]}
rules:
  square: {holds: "self.shape[-1] == self.shape[-2]", says: the last two axes of self are equal}
  has-rows: {holds: "0 not in self.shape[-2:]", says: a matrix has at least one element}
draw:
  # The work grows with the cube of n.
  order: size(1, 520) if chance(0.8) else pick([16, 33, 64])
  self: shape(lead.rank - 2) + [order, order]
