# The versions of MoeFinalizeRouting. An operator names its number of `experts`, and a token's `top_k`.
format: 1
extends: aclnn
params:
  out: {dims: [tokens, hidden]}
let:
  hidden: expandedX.shape[-1]
  slots: expandedRowIdx.numel
  rows: prod(expandedX.shape[:-1])
rules:
  enough-experts: {holds: experts >= top_k, says: there are at least as many experts as a token has}
  not-empty: {holds: expandedX.numel > 0 and slots > 0, says: no input is empty}
dims: {k: top_k, experts: experts}
draw:
  drawn_tokens: size()
  drawn_k: size()
  drawn_experts: max(size(), drawn_k)
faults:
  indices-taken-for-scattering: dispatch
  indices-in-the-other-order: dispatch
  indices-in-16-bits: integer-width
  weight-from-the-wrong-slot-past-eight: tail
  weight-of-a-single-slot-ignored: degenerate-shape
  last-of-odd-slots-lost: tail
  accumulated-in-16-bits: precision
  bias-not-weighted: specialised-path
  bias-of-the-first-slot: specialised-path
  bias-of-the-first-tile: buffer-budget
  second-skip-lost: dispatch
