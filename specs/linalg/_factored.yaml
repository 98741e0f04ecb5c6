# An orthogonal factorisation. The operator names its input `matrices` under `let`, and draws it as `drawn`.
format: 1
extends: aclnn
let:
  batch: matrices.shape[:-2]
  m: matrices.shape[-2]
  n: matrices.shape[-1]
  k: min(m, n)
rules:
  has-elements: {holds: k > 0, says: a matrix has at least one element}
dims: {batch: prod(batch), m: m, n: n}
draw:
  # The work grows with the cube of the sides.
  rows: size(1, 520) if chance(0.85) else pick([16, 33, 64])
  drawn: shape(lead.rank - 2) + [rows, rows if chance(0.25) else size(1, 520)]
