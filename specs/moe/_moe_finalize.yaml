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
  # Models have a k below 20. Far longer sums would cost much, and their bounds judge little.
  any_k: size(1, 1024)
  drawn_tokens: size(1, 2097152)
  drawn_k: any_k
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
